// The Rayleigh distribution.
#pragma once

#include <stan/math/formulas/distributions/location_scale.hpp>

namespace gemel {

struct Rayleigh {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", positive}, Arg{"Scale parameter", positive});
  static constexpr auto cdf_arguments =
      bundle(Arg{"Random variable", nonnegative}, get<1>(arguments));
  static constexpr bool has_simple_lccdf = true;

  static auto lpdf(auto y, auto sigma) {
    const auto inv_sigma = 1 / sigma;
    const auto z = y * inv_sigma;
    return terms(value_term<0>(select(y < inf, log(y), 0.0)), value_term<1>(-2 * log(sigma)),
                 term<0, 1>(flat_if_impossible(
                     bundle(-0.5 * z * z, 1 / y - z * inv_sigma, (z * z - 2) * inv_sigma))));
  }

  static auto lcdf(auto y, auto sigma) {
    const auto z = y * (1 / sigma);
    const auto point =
        log_exponential_cdf(0.5 * z * z, [&] { return 2 * log_of_ratio(y, sigma) - log_two; });
    return flat_if_impossible(
        bundle(get<0>(point), 2 * get<1>(point) / y, get<1>(point) * (-2 / sigma)));
  }

  static auto lccdf(auto y, auto sigma) {
    const auto z = y * (1 / sigma);
    const auto slope = z * (1 / sigma);
    return flat_if_impossible(bundle(-0.5 * z * z, -slope, slope * z));
  }
};

}  // namespace gemel
