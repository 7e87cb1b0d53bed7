// The Yule-Simon distribution.
#pragma once

#include <stan/math/formulas/distributions/log_tail.hpp>
#include <stan/math/formulas/functions/gamma_ratio.hpp>
#include <stan/math/formulas/functions/log_exp.hpp>

namespace gemel {

// The log of n B(n, alpha + 1), the probability of more than n. It is log_beta_moment(1, n, alpha),
// at half the cost: a step no longer than its start needs no lgamma.
struct YuleSimonSurvival {
  static constexpr bool out_of_line = true;

  static auto value(auto n, auto alpha) {
    const auto low = select(n < alpha, n, alpha);
    const auto high = select(n < alpha, alpha, n);
    return lgamma1p(low) - LgammaStep::by_stirling(1 + high, low);
  }
  static auto partials(auto, auto n, auto alpha) {
    return bundle(no_partial, -digamma_step(1 + alpha, n));
  }
};

struct YuleSimon {
  static constexpr auto arguments =
      bundle(Arg{"Outcome variable", positive}, Arg{"Shape parameter", positive_finite});
  static constexpr auto cdf_arguments = bundle(Arg{"Outcome variable", not_nan}, get<1>(arguments));
  static constexpr bool has_simple_lccdf = true;

  template <Use use>
  static auto lpdf(auto n, auto alpha) {
    const auto before = lccdf(n - 1, alpha);
    auto mass = get<0>(before) - log1p_quotient(n, alpha);
    if constexpr (use.propto) {
      mass = mass - lgamma(n);
    }
    return terms(term<0, 1>(mass, no_partial, n / (n + alpha) / alpha + get<2>(before)));
  }

  static auto lccdf(auto count, auto alpha) {
    return value_and_partials<YuleSimonSurvival, Use{.wanted = arg_set(false, true)}>(
        select(count < 0, 0.0, count), alpha);
  }

  static auto lcdf(auto n, auto alpha) {
    const auto upper = lccdf(n, alpha);
    const auto value = log1m_exp(get<0>(upper));
    return clip_count_tail(Tail::lower, n < 1, false,
                           bundle(value, no_partial, -exp(get<0>(upper) - value) * get<2>(upper)));
  }
};

}  // namespace gemel
