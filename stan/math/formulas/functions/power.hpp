// Exponentials, logarithms and powers: the lanes' primitives with their derivatives.
#pragma once

#include <stan/math/formulas/functions/arithmetic.hpp>

namespace gemel {

struct Exp {
  static auto value(auto x) {
    using host::exp;
    return exp(x);
  }
  static auto partials(auto f, auto) { return bundle(f); }
};
inline constexpr Function<Exp> exp;

struct Expm1 {
  static auto value(auto x) {
    using host::expm1;
    return expm1(x);
  }
  static auto partials(auto f, auto x) {
    return bundle(branch(x > -8, [&] { return f + 1; }, [&] { return exp(x); }));
  }
};
inline constexpr Function<Expm1> expm1;

struct Exp2 {
  static auto value(auto x) {
    using host::exp2;
    return exp2(x);
  }
  static auto partials(auto f, auto) { return bundle(f * log_two); }
};
inline constexpr Function<Exp2> exp2;

struct Log {
  static auto value(auto x) {
    using host::log;
    return log(x);
  }
  static auto partials(auto, auto x) { return bundle(1 / x); }
};
inline constexpr Function<Log> log;

struct Log2 {
  static auto value(auto x) {
    using host::log2;
    return log2(x);
  }
  static auto partials(auto, auto x) { return bundle(1 / (x * log_two)); }
};
inline constexpr Function<Log2> log2;

struct Log10 {
  static auto value(auto x) {
    using host::log10;
    return log10(x);
  }
  static auto partials(auto, auto x) { return bundle(1 / (x * log_ten)); }
};
inline constexpr Function<Log10> log10;

// A root's slope at 0 is taken as 0. Its argument has usually underflowed, with a partial of 0,
// and an infinite slope would turn the whole gradient into NaN.
struct Sqrt {
  static auto value(auto x) {
    using host::sqrt;
    return sqrt(x);
  }
  static auto partials(auto f, auto) { return bundle(select(f == 0, 0.0, 0.5 / f)); }
};
inline constexpr Function<Sqrt> sqrt;

struct Cbrt {
  static auto value(auto x) {
    using host::cbrt;
    return cbrt(x);
  }
  static auto partials(auto f, auto) { return bundle(select(f == 0, 0.0, 1 / (3 * f * f))); }
};
inline constexpr Function<Cbrt> cbrt;

struct Log1p {
  static constexpr auto arguments = bundle(Arg{"x", or_nan(from_minus_one)});

  static auto value(auto x) {
    using host::log1p;
    return log1p(x);
  }
  static auto partials(auto, auto x) { return bundle(1 / (1 + x)); }
};
inline constexpr Function<Log1p> log1p;

struct Pow;
inline constexpr Function<Pow> pow;

struct Pow {
  static auto value(auto x, auto y) {
    using host::pow;
    using L = Common<decltype(x), decltype(y)>;
    // Squares are common, and twenty times cheaper this way.
    return branch(y == 2, [&] { return x * x; }, [&] { return pow(L(x), L(y)); });
  }

  static auto partials(auto f, auto x, auto y) {
    const auto ordinary = abs(f) > 1e-290 && abs(f) < 1e290;
    const auto d_x = branch(
        ordinary, [&] { return y * (f / x); },
        [&] { return select(y == 0 || (f == 0 && y < 1), 0.0, y * pow(x, y - 1)); });
    return bundle(d_x, select(f == 0, 0.0, f * log(x)));
  }
};

// x log(y), which is 0 where both are 0.
struct MultiplyLog {
  static auto value(auto x, auto y) { return select(x == 0 && y == 0, 0.0, x * log(y)); }
  static auto partials(auto, auto x, auto y) {
    return bundle(log(y), select(x == 0 && y == 0, 0.0, x / y));
  }
};
inline constexpr Function<MultiplyLog> multiply_log;

struct Inv {
  static auto value(auto x) { return 1 / x; }
  static auto partials(auto f, auto) { return bundle(-f * f); }
};

struct InvSqrt {
  static auto value(auto x) { return 1 / sqrt(x); }
  static auto partials(auto f, auto) { return bundle(-0.5 * f * f * f); }
};

struct InvSquare {
  static auto value(auto x) { return 1 / (x * x); }
  static auto partials(auto f, auto x) { return bundle(-2 * f / x); }
};

struct Hypot {
  // The primitive is slow, and is needed only where a square overflows or underflows.
  static auto value(auto x, auto y) {
    using host::hypot;
    using L = Common<decltype(x), decltype(y)>;
    const auto sum = x * x + y * y;
    return branch(
        sum > 1e-290 && sum < 1e290, [&] { return sqrt(sum); }, [&] { return hypot(L(x), L(y)); });
  }

  static auto partials(auto f, auto x, auto y) {
    const auto cosine = [&](const auto& side) {
      return select(abs(side) == inf, select(side > 0, 1.0, -1.0), select(f == 0, 0.0, side / f));
    };
    return bundle(cosine(x), cosine(y));
  }
};
inline constexpr Function<Hypot> hypot;

// x 2^n for an integer n.
struct Ldexp {
  // 2^n may be out of range where the product is not. Past 2^3000 every product is.
  static auto value(auto x, auto n) {
    return branch(
        abs(n) < 1000, [&] { return x * exp2(n); },
        [&] {
          const auto power = select(n > 3000, 3000.0, select(n < -3000, -3000.0, n));
          const auto third = trunc(power / 3);
          return x * exp2(third) * exp2(third) * exp2(power - 2 * third);
        });
  }
  static auto partials(auto, auto, auto n) { return bundle(value(1.0, primal(n)), no_partial); }
};

}  // namespace gemel
