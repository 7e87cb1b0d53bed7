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

struct Asin {
  static auto value(auto x) {
    using host::asin;
    return asin(x);
  }
  static auto partials(auto, auto x) { return bundle(1 / sqrt((1 - x) * (1 + x))); }
};
inline constexpr Function<Asin> asin;

struct Acos {
  static auto value(auto x) {
    using host::acos;
    return acos(x);
  }
  static auto partials(auto, auto x) { return bundle(-1 / sqrt((1 - x) * (1 + x))); }
};
inline constexpr Function<Acos> acos;

struct Atan {
  static auto value(auto x) {
    using host::atan;
    return atan(x);
  }
  static auto partials(auto, auto x) { return bundle(1 / (1 + x * x)); }
};
inline constexpr Function<Atan> atan;

struct Atan2 {
  static auto value(auto y, auto x) {
    using host::atan2;
    using L = Common<decltype(y), decltype(x)>;
    return atan2(L(y), L(x));
  }

  static auto partials(auto, auto y, auto x) {
    const auto radius = hypot(x, y);
    const auto scale = 1 / radius;
    return select(radius == inf, bundle(0.0, 0.0), bundle(x * scale * scale, -y * scale * scale));
  }
};
inline constexpr Function<Atan2> atan2;

}  // namespace gemel
