// The Yule-Simon distribution.
#pragma once

#include <stan/math/formulas/distributions/log_tail.hpp>
#include <stan/math/formulas/functions/gamma_ratio.hpp>
#include <stan/math/formulas/functions/log_exp.hpp>

namespace gemel {

// The probability of more than n is n B(n, alpha + 1), whose log is log_beta_moment(1, n, alpha).
struct YuleSimon {
  static constexpr auto arguments =
      bundle(Arg{"Outcome variable", positive}, Arg{"Shape parameter", positive_finite});
  static constexpr auto cdf_arguments = bundle(Arg{"Outcome variable", not_nan}, get<1>(arguments));
  static constexpr bool has_simple_lccdf = true;

  template <Use use>
  static auto lpdf(auto n, auto alpha) {
    auto mass = log_beta_moment(1.0, n - 1, alpha) - log1p_quotient(n, alpha);
    if constexpr (use.propto) {
      mass = mass - lgamma(n);
    }
    return terms(
        term<0, 1>(mass, no_partial, n / (n + alpha) / alpha - digamma_step(1 + alpha, n - 1)));
  }

  static auto lccdf(auto count, auto alpha) {
    const auto n = select(count < 0, 0.0, count);
    return bundle(log_beta_moment(1.0, n, alpha), no_partial, -digamma_step(1 + alpha, n));
  }

  static auto lcdf(auto n, auto alpha) {
    const auto upper = lccdf(n, alpha);
    const auto value = log1m_exp(get<0>(upper));
    return clip_count_tail(Tail::lower, n < 1, false,
                           bundle(value, no_partial, -exp(get<0>(upper) - value) * get<2>(upper)));
  }
};

}  // namespace gemel
