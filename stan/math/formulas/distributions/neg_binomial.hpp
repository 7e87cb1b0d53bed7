// The negative binomial distribution, by shape and inverse scale, by mean and by log mean.
#pragma once

#include <stan/math/formulas/distributions/log_tail.hpp>
#include <stan/math/formulas/functions/incomplete_beta.hpp>

namespace gemel {

// The log mass of n failures before success number `shape`, each with the probability at.x.
// Stan keeps the whole coefficient, 1 / n! included, wherever it keeps the shape's terms.
template <bool coefficient>
auto neg_binomial_log_mass(const auto& n, const auto& shape, const auto& at) {
  const auto log_powers = shape * at.log_x + n * at.log_y;
  if constexpr (coefficient) {
    const auto log_gamma_shape = lgamma(shape);
    const auto mass = branch(
        n + shape < plain_lgamma_limit,
        [&] { return lgamma(n + shape) - log_gamma_shape - lgamma(n + 1) + log_powers; },
        [&] { return log_beta_weight(shape, n, at) - log(n); });
    return select(n == 0, log_powers, mass);
  } else {
    return log_powers;
  }
}

// Hurdle models ask for the tails at 0, which follow from the log mass there and its partials.
auto neg_binomial_tail_at_zero(Tail tail, const auto& log_mass, const auto&... partial) {
  const auto value = tail == Tail::lower ? log_mass : log1m_exp(log_mass);
  return bundle(value, no_partial,
                select(tail == Tail::lower, partial, times_exp(-partial, log_mass - value))...);
}

struct NegBinomial : FromLogTail<NegBinomial> {
  static constexpr auto arguments =
      bundle(Arg{"Failures variable", nonnegative}, Arg{"Shape parameter", positive_finite},
             Arg{"Inverse scale parameter", positive_finite});
  static constexpr auto cdf_arguments =
      bundle(Arg{"Failures variable", not_nan}, get<1>(arguments), get<2>(arguments));

  template <Use use>
  static auto lpdf(auto n, auto alpha, auto beta) {
    const auto at = split_by_odds(beta, 1.0);
    return terms(term<0, 1, 2>(neg_binomial_log_mass<use.keeps(1)>(n, alpha, at), no_partial,
                               at.log_x + digamma_step(alpha, n), at.y * (alpha / beta - n)));
  }

  template <Use use>
  static auto log_tail(Tail tail, auto n, auto alpha, auto beta) {
    const auto at = split_by_odds(beta, 1.0);
    const auto at_zero = [&] {
      return neg_binomial_tail_at_zero(tail, alpha * at.log_x, at.log_x, alpha * at.y / beta);
    };
    const auto general = [&] {
      const auto found =
          log_beta_tail<use.wants(1), false>(tail, alpha, select(n < 0, 1.0, n + 1), at, 0.0);
      return bundle(get<0>(found), no_partial, get<1>(found),
                    times_exp(tail_sign(tail), get<3>(found) - log(beta)));
    };
    return clip_count_tail(tail, n < 0, false, branch(n == 0, at_zero, general));
  }
};

struct NegBinomial2 : FromLogTail<NegBinomial2> {
  static constexpr auto arguments =
      bundle(Arg{"Failures variable", nonnegative}, Arg{"Location parameter", positive_finite},
             Arg{"Precision parameter", positive_finite});
  static constexpr auto cdf_arguments =
      bundle(Arg{"Failures variable", not_nan}, get<1>(arguments), get<2>(arguments));

  template <Use use>
  static auto lpdf(auto n, auto mu, auto phi) {
    const auto at = split_by_odds(phi, mu);
    auto mass = neg_binomial_log_mass<use.keeps(2)>(n, phi, at);
    if constexpr (!use.keeps(1)) {
      mass = mass - n * log(mu);
    }
    return terms(term<0, 1, 2>(mass, no_partial, (n - mu) / mu * at.x,
                               tied_beta_weight_partial(phi, n, at)));
  }

  template <Use use>
  static auto log_tail(Tail tail, auto n, auto mu, auto phi) {
    const auto at = split_by_odds(phi, mu);
    const auto at_zero = [&] {
      return neg_binomial_tail_at_zero(tail, phi * at.log_x, -at.x,
                                       tied_beta_weight_partial(phi, 0.0, at));
    };
    const auto general = [&] {
      const auto found =
          log_beta_tail<use.wants(2), false>(tail, phi, select(n < 0, 1.0, n + 1), at, 1.0);
      return bundle(get<0>(found), no_partial, times_exp(-tail_sign(tail), get<3>(found) - log(mu)),
                    get<1>(found));
    };
    return clip_count_tail(tail, n < 0, false, branch(n == 0, at_zero, general));
  }
};

struct NegBinomial2Log {
  static constexpr auto arguments =
      bundle(get<0>(NegBinomial2::arguments), Arg{"Log location parameter", finite},
             get<2>(NegBinomial2::arguments));

  template <Use use>
  static auto lpdf(auto n, auto eta, auto phi) {
    const auto at = split_by_log_odds(log(phi) - eta);
    auto mass = neg_binomial_log_mass<use.keeps(2)>(n, phi, at);
    if constexpr (!use.keeps(1)) {
      mass = mass - n * eta;
    }
    return terms(term<0, 1, 2>(mass, no_partial, n * at.x - phi * at.y,
                               tied_beta_weight_partial(phi, n, at)));
  }
};

}  // namespace gemel
