// The binomial distribution, by probability and by log odds.
#pragma once

#include <stan/math/formulas/distributions/log_tail.hpp>
#include <stan/math/formulas/functions/incomplete_beta.hpp>

namespace gemel {

// The log mass of n successes and m failures, given n log(x) + m log(y).
template <Use use>
auto binomial_log_mass(const auto& n, const auto& m, const auto& at, const auto& log_powers) {
  if constexpr (use.propto) {
    return log_powers;
  } else {
    const auto mixed = [&] {
      return branch(
          n + m < plain_lgamma_limit,
          [&] { return lgamma(n + m + 1) - lgamma(n + 1) - lgamma(m + 1) + log_powers; },
          [&] { return log_beta_weight(n, m, at) + log(1 / n + 1 / m); });
    };
    return branch(n == 0 || m == 0, [&] { return log_powers; }, mixed);
  }
}

struct Binomial : FromLogTail<Binomial> {
  static constexpr auto arguments = bundle(Arg{"Successes variable", nonnegative, at_most<1>},
                                           Arg{"Population size parameter", nonnegative},
                                           Arg{"Probability parameter", probability});
  static constexpr auto cdf_arguments =
      bundle(Arg{"Successes variable", not_nan}, get<1>(arguments), get<2>(arguments));

  template <Use use>
  static auto lpdf(auto n, auto trials, auto theta) {
    const auto m = trials - n;
    const auto at = split_at(theta);
    const auto log_powers = n * select(n == 0, 0.0, at.log_x) + m * select(m == 0, 0.0, at.log_y);
    const auto slope = n / select(n == 0, 1.0, at.x) - m / select(m == 0, 1.0, at.y);
    return terms(term<0, 1, 2>(binomial_log_mass<use>(n, m, at, log_powers), no_partial, no_partial,
                               select(log_powers == -inf, 0.0, slope)));
  }

  // DLMF 8.17.5: more than n successes have the probability I_theta(n + 1, trials - n).
  template <Use>
  static auto log_tail(Tail tail, auto n, auto trials, auto theta) {
    const auto inside = n >= 0 && n < trials;
    const auto a = select(inside, trials - n, 1.0);
    const auto b = select(inside, n + 1, 1.0);
    const auto at = split_at(theta).swapped();
    const double sign = -tail_sign(tail);
    // A tail of one count is a power, and the general slope would cancel in its derivative.
    const auto end = tail == Tail::lower ? at : at.swapped();
    const auto point = branch(
        select(tail == Tail::lower, b, a) == 1,
        [&] { return bundle(trials * end.log_x, select(end.x == 0, 0.0, sign * trials / end.x)); },
        [&] {
          const auto found = log_beta_tail<false, false>(tail, a, b, at, 0.0);
          return bundle(get<0>(found), times_exp(sign, log_beta_tail_slope(found, a, b, at)));
        });
    return clip_count_tail(tail, n < 0, n >= trials,
                           bundle(get<0>(point), no_partial, no_partial, get<1>(point)));
  }
};

struct BinomialLogit {
  static constexpr auto arguments = bundle(get<0>(Binomial::arguments), get<1>(Binomial::arguments),
                                           Arg{"Probability parameter", finite});

  template <Use use>
  static auto lpdf(auto n, auto trials, auto alpha) {
    const auto m = trials - n;
    const auto at = split_by_log_odds(alpha);
    // With as many successes as failures, the slope cancels near even odds.
    const auto slope =
        select(abs(alpha) < 1e-5, 0.5 * (n - m) - 0.25 * trials * alpha, n * at.y - m * at.x);
    return terms(term<0, 1, 2>(binomial_log_mass<use>(n, m, at, n * at.log_x + m * at.log_y),
                               no_partial, no_partial, slope));
  }
};

}  // namespace gemel
