// The logistic distribution, and the log-logistic that is its exponential.
#pragma once

#include <stan/math/formulas/distributions/location_scale.hpp>

namespace gemel {

struct StandardLogistic {
  static constexpr double log_constant = -0.0;

  static auto lpdf(auto z) {
    const auto below = select(z < 0, z, -z);
    const auto small = exp(below);
    const auto fall = expm1_given(below, small) / (1 + small);
    return bundle(below - 2 * log(1 + small), select(z < 0, -fall, fall));
  }

  static auto lcdf(auto z) { return LogInvLogit::joint<Use{}>(z); }
  static auto lccdf(auto z) { return reflected(lcdf(-z)); }
};

struct Logistic : LocationScale<StandardLogistic> {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", finite}, get<1>(cdf_arguments), get<2>(cdf_arguments));
};

struct Loglogistic {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", positive_finite}, Arg{"Scale parameter", positive_finite},
             Arg{"Shape parameter", positive_finite});
  static constexpr auto cdf_arguments =
      bundle(Arg{"Random variable", nonnegative}, get<1>(arguments), get<2>(arguments));

  template <Use use>
  static auto lpdf(auto y, auto alpha, auto beta) {
    const auto log_ratio = log_of_ratio(y, alpha);
    const auto point = StandardLogistic::lpdf(beta * log_ratio);
    const auto slope = get<1>(point);
    const auto value = get<0>(point) - log_ratio;
    const auto log_alpha = log(alpha);
    // With y the only parameter, Stan drops log(beta) - beta log(alpha).
    const auto rest = use.keeps(1, 2) ? log(beta) - log_alpha : (beta - 1) * log_alpha;
    return terms(term<0, 1, 2>(
        flat_if_impossible(bundle(value + rest, (beta * slope - 1) / y, -slope * (beta / alpha),
                                  1 / beta + slope * log_ratio))));
  }

  static auto log_tail(auto standard, auto y, auto alpha, auto beta) {
    const auto point = shape_scale_tail(standard, y, beta, alpha);
    return bundle(get<0>(point), get<1>(point), get<3>(point), get<2>(point));
  }

  static auto lcdf(auto... x) {
    return log_tail([](auto w) { return StandardLogistic::lcdf(w); }, x...);
  }
  static auto lccdf(auto... x) {
    return log_tail([](auto w) { return StandardLogistic::lccdf(w); }, x...);
  }
};

}  // namespace gemel
