// Circular functions: the lanes' primitives with their derivatives.
#pragma once

#include <stan/math/formulas/functions/power.hpp>

namespace gemel {

struct Cos;
inline constexpr Function<Cos> cos;

struct Sin {
  static auto value(auto x) {
    using host::sin;
    return sin(x);
  }
  static auto partials(auto, auto x) { return bundle(cos(x)); }
};
inline constexpr Function<Sin> sin;

struct Cos {
  static auto value(auto x) {
    using host::cos;
    return cos(x);
  }
  static auto partials(auto, auto x) { return bundle(-sin(x)); }
};

struct Tan {
  static auto value(auto x) {
    using host::tan;
    return tan(x);
  }
  static auto partials(auto f, auto) { return bundle(1 + f * f); }
};
inline constexpr Function<Tan> tan;

}  // namespace gemel
