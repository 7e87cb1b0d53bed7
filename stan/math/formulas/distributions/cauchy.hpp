// The Cauchy distribution.
#pragma once

#include <stan/math/formulas/distributions/location_scale.hpp>
#include <stan/math/formulas/functions/circular.hpp>

namespace gemel {

// The probability above x >= 0.
struct CauchyTail {
  static auto value(auto x) { return atan(1 / abs(x)) * (1 / pi); }
  static auto partials(auto, auto x) { return bundle((-1 / pi) / (1 + x * x)); }
};

struct StandardCauchy {
  static constexpr double log_constant = -log_pi;

  static auto lpdf(auto z) {
    return branch(
        abs(z) < 1e100, [&] { return bundle(-log(1 + z * z), -2 * z / (1 + z * z)); },
        [&] { return bundle(-2 * log(abs(z)), -2 / z); });
  }

  // The slope's denominator is grouped so that z^2 does not overflow in the lower tail.
  static auto lcdf(auto z) {
    const auto tail = probability_and_log(z < 0, Function<CauchyTail>{}(select(z < 0, -z, z)));
    const auto p = get<0>(tail);
    return bundle(get<1>(tail), (1 / pi) / (p + (p * z) * z));
  }

  static auto lccdf(auto z) { return reflected(lcdf(-z)); }
};

struct Cauchy : LocationScale<StandardCauchy> {};

}  // namespace gemel
