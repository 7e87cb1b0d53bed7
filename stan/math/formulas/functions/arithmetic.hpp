// Arithmetic and rounding as formulas, so that drivers can apply them to containers.
#pragma once

#include <stan/math/formulas/function.hpp>

namespace gemel {

struct Identity {
  static auto value(auto x) { return x; }
  static auto partials(auto, auto) { return bundle(1.0); }
};

struct Negate {
  static auto value(auto x) { return -x; }
  static auto partials(auto, auto) { return bundle(-1.0); }
};

struct Add {
  static auto value(auto x, auto y) { return x + y; }
  static auto partials(auto, auto, auto) { return bundle(1.0, 1.0); }
};

struct Subtract {
  static auto value(auto x, auto y) { return x - y; }
  static auto partials(auto, auto, auto) { return bundle(1.0, -1.0); }
};

struct Multiply {
  static constexpr bool is_product = true;
  static auto value(auto x, auto y) { return x * y; }
  static auto partials(auto, auto x, auto y) { return bundle(y, x); }
};

struct Divide {
  static auto value(auto x, auto y) { return x / y; }
  static auto partials(auto f, auto, auto y) { return bundle(1 / y, -f / y); }
};

struct MultiplyAdd {
  static constexpr bool is_product = true;
  static auto value(auto x, auto y, auto z) { return x * y + z; }
  static auto partials(auto, auto x, auto y, auto) { return bundle(y, x, 1.0); }
};

struct Square {
  static auto value(auto x) { return x * x; }
  static auto partials(auto, auto x) { return bundle(2 * x); }
};
inline constexpr Function<Square> square;

struct Abs {
  static auto value(auto x) {
    using host::abs;
    return abs(x);
  }
  static auto partials(auto, auto x) {
    return bundle(select(x > 0, 1.0, select(x < 0, -1.0, x - x)));
  }
};
inline constexpr Function<Abs> abs;

struct Floor {
  static auto value(auto x) {
    using host::floor;
    return floor(x);
  }
  static auto partials(auto, auto) { return bundle(0.0); }
};
inline constexpr Function<Floor> floor;

struct Ceil {
  static auto value(auto x) {
    using host::ceil;
    return ceil(x);
  }
  static auto partials(auto, auto) { return bundle(0.0); }
};
inline constexpr Function<Ceil> ceil;

struct Trunc {
  static auto value(auto x) {
    using host::trunc;
    return trunc(x);
  }
  static auto partials(auto, auto) { return bundle(0.0); }
};
inline constexpr Function<Trunc> trunc;

// x y + z with one rounding.
struct Fma : MultiplyAdd {
  static auto value(auto x, auto y, auto z) {
    using host::fma;
    using L = Common<decltype(x), decltype(y), decltype(z)>;
    return fma(L(x), L(y), L(z));
  }
};
inline constexpr Function<Fma> fma;

struct SquaredDifference {
  template <Use>
  static auto joint(auto x, auto y) {
    const auto gap = x - y;
    return bundle(gap * gap, 2 * gap, -2 * gap);
  }
};

}  // namespace gemel
