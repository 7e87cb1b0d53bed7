// The normal distribution.
#pragma once

#include <stan/math/formulas/distributions/location_scale.hpp>
#include <stan/math/formulas/functions/normal_tail.hpp>

namespace gemel {

struct StdNormal {
  static constexpr auto arguments = bundle(Arg{"Random variable", not_nan});

  static auto lpdf(auto z) {
    return terms(term<>(-half_log_two_pi), term<0>(flat_if_impossible(bundle(-0.5 * z * z, -z))));
  }
  static auto lcdf(auto z) { return flat_if_impossible(LogNormalCdf::joint(z)); }
  static auto lccdf(auto z) { return reflected(lcdf(-z)); }
  static auto cdf(auto z) { return value_and_partials<NormalCdf, Use{.wanted = 1}>(z); }
};

struct Normal : LocationScale<StdNormal> {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", not_nan}, Arg{"Location parameter", finite},
             Arg{"Scale parameter", positive});

  static auto lpdf(auto y, auto mu, auto sigma) {
    const auto inv_sigma = 1 / sigma;
    const auto z = (y - mu) * inv_sigma;
    const auto slope = z * inv_sigma;
    return terms(term<>(-half_log_two_pi), term<2>(-log(sigma), -inv_sigma),
                 term<0, 1, 2>(-0.5 * z * z, -slope, slope, slope * z));
  }
};

}  // namespace gemel
