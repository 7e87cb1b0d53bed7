// Functions made of constant or linear pieces.
#pragma once

#include <stan/math/formulas/functions/arithmetic.hpp>

namespace gemel {

// Halves go away from zero.
struct Round {
  static auto value(auto x) {
    const auto whole = trunc(x);
    return select(abs(x - whole) >= 0.5, whole + select(x < 0, -1.0, 1.0), whole);
  }
  static auto partials(auto, auto) { return bundle(0.0); }
};
inline constexpr Function<Round> round;

// Passes over a NaN. At a tie the gradient goes to y.
template <bool greater>
struct ExtremeOfTwo {
  static auto takes_first(auto x, auto y) { return (greater ? x > y : x < y) || !(y <= inf); }

  template <Use>
  static auto joint(auto x, auto y) {
    return select(takes_first(x, y), bundle(x, 1.0, 0.0), bundle(y, 0.0, 1.0));
  }
};
using Fmin = ExtremeOfTwo<false>;
using Fmax = ExtremeOfTwo<true>;

struct Fdim {
  template <Use>
  static auto joint(auto x, auto y) {
    return select(x <= y, bundle(0.0, 0.0, 0.0), bundle(x - y, 1.0, -1.0));
  }
};

// The exact remainder, with the sign of x.
struct Fmod {
  static constexpr bool out_of_line = true;

  // Long division in base 2^45: each quotient is an exact integer, and fma leaves an exact rest.
  static auto value(auto x, auto y) {
    constexpr double base = 0x1p45;
    const auto divisor = abs(y);
    const auto state = iterate<Common<decltype(x), decltype(y)>>(
        bundle(select(abs(x) < inf && divisor > 0, abs(x), nan), divisor),
        [&](auto rest, auto) { return rest >= divisor; },
        [&](auto, auto rest, auto unit) {
          const auto quotient = trunc(rest / unit);
          const auto left = fma(-quotient, unit, rest);
          return select(quotient > 2 * base, bundle(rest, unit * base),
                        bundle(select(left < 0, left + unit, left),
                               select(unit > divisor, unit / base, unit)));
        },
        200);
    return select(x < 0, -get<0>(state), get<0>(state));
  }

  static auto partials(auto f, auto x, auto y) { return bundle(1.0, round((f - x) / y)); }
};

}  // namespace gemel
