// The beta-binomial distribution.
#pragma once

#include <stan/math/formulas/distributions/log_tail.hpp>
#include <stan/math/formulas/functions/beta_contest.hpp>

namespace gemel {

struct BetaBinomial : FromLogTail<BetaBinomial> {
  static constexpr auto arguments =
      bundle(Arg{"Successes variable", not_nan}, Arg{"Population size parameter", nonnegative},
             Arg{"First prior sample size parameter", positive_finite},
             Arg{"Second prior sample size parameter", positive_finite});

  template <Use use>
  static auto lpdf(auto count, auto trials, auto a, auto b) {
    const auto inside = count >= 0 && count <= trials;
    const auto n = select(inside, count, 0.0);
    const auto m = trials - n;
    // The moments give log(B(a + n, b + m) / B(a, b)) as two terms of one sign.
    const auto careful = [&] {
      const auto moments = [&] { return log_beta_moment(a, n, b) + log_beta_moment(b, m, a + n); };
      if constexpr (use.propto) {
        return moments();
      } else {
        return branch(n == 0 || m == 0, moments,
                      [&] { return log_table_weight(a, b, n, m) + log(1 / n + 1 / m); });
      }
    };
    const auto log_prior = lbeta(a, b);
    const auto plain = [&] {
      const auto moment = lgamma(a + n) + lgamma(b + m) - lgamma(a + b + trials) - log_prior;
      if constexpr (use.propto) {
        return moment;
      } else {
        return moment + (lgamma(trials + 1) - lgamma(n + 1) - lgamma(m + 1));
      }
    };
    const auto mass = branch(n > 0 && m > 0 && a + b + trials < plain_lgamma_limit, plain, careful);
    return terms(term<0, 1, 2, 3>(
        select(inside,
               bundle(mass, no_partial, no_partial, LogTableWeight::quick_partial(a, b, n, m),
                      LogTableWeight::quick_partial(b, a, m, n)),
               bundle(-inf, no_partial, no_partial, 0.0, 0.0))));
  }

  // There are at most n successes when the probability is below uniform order statistic n + 1.
  template <Use use>
  static auto log_tail(Tail tail, auto n, auto trials, auto a, auto b) {
    const auto inside = n >= 0 && n < trials;
    const auto found = log_beta_contest<use.wants(2), use.wants(3), false>(
        tail, a, select(inside, trials - n, 1.0), b, select(inside, n + 1, 1.0));
    return clip_count_tail(
        tail, n < 0, n >= trials,
        bundle(get<0>(found), no_partial, no_partial, get<1>(found), get<2>(found)));
  }
};

}  // namespace gemel
