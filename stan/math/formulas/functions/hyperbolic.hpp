// Hyperbolic functions: the lanes' primitives with their derivatives.
#pragma once

#include <stan/math/formulas/functions/power.hpp>

namespace gemel {

struct Cosh;
inline constexpr Function<Cosh> cosh;

struct Sinh {
  static auto value(auto x) {
    using host::sinh;
    return sinh(x);
  }
  static auto partials(auto, auto x) { return bundle(cosh(x)); }
};
inline constexpr Function<Sinh> sinh;

struct Cosh {
  static auto value(auto x) {
    using host::cosh;
    return cosh(x);
  }
  static auto partials(auto, auto x) { return bundle(sinh(x)); }
};

struct Tanh {
  static auto value(auto x) {
    using host::tanh;
    return tanh(x);
  }

  // 1 - f^2 cancels as f nears 1.
  static auto partials(auto f, auto x) {
    return bundle(branch(
        abs(f) < 0.9999, [&] { return 1 - f * f; },
        [&] {
          const auto small = exp(-2 * abs(x));
          return 4 * small / square(1 + small);
        }));
  }
};
inline constexpr Function<Tanh> tanh;

struct Asinh {
  static auto value(auto x) {
    using host::asinh;
    return asinh(x);
  }
  static auto partials(auto, auto x) { return bundle(1 / hypot(1.0, x)); }
};
inline constexpr Function<Asinh> asinh;

struct Acosh {
  static constexpr auto arguments =
      bundle(Arg{"x", or_nan(Rule{"greater than or equal to 1", [](auto x) { return x >= 1; }})});

  static auto value(auto x) {
    using host::acosh;
    return acosh(x);
  }
  static auto partials(auto, auto x) { return bundle(1 / (sqrt(x - 1) * sqrt(x + 1))); }
};
inline constexpr Function<Acosh> acosh;

struct Atanh {
  static constexpr auto arguments = bundle(
      Arg{"x", or_nan(Rule{"in the interval [-1, 1]", [](auto x) { return x >= -1 && x <= 1; }})});

  static auto value(auto x) {
    using host::atanh;
    return atanh(x);
  }
  static auto partials(auto, auto x) { return bundle(1 / ((1 - x) * (1 + x))); }
};
inline constexpr Function<Atanh> atanh;

}  // namespace gemel
