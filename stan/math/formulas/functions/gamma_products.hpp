// The functions of the gamma family that loop over factors: tgamma and lmgamma.
#pragma once

#include <stan/math/formulas/functions/gamma.hpp>

namespace gemel {

struct Tgamma {
  static constexpr bool out_of_line = true;
  static constexpr auto arguments =
      bundle(Arg{"x", or_nan(Rule{"neither zero nor a negative integer",
                                  [](auto x) { return x > 0 || x != floor(x); }})});

  // Past this a factorial no longer fits a double exactly.
  static constexpr int most_factors = 24;

  // The recurrence (DLMF 5.5.1) from within 1/2 of 2, which is exact at integers.
  template <class L>
  static L by_recurrence(const L& x) {
    const L nearest = floor(x + 0.5);
    const L z = x - nearest;
    const auto state = iterate<L>(
        bundle(2.0, exp(detail::lgamma_near_two(z))), [&](auto k, auto) { return k < nearest; },
        [&](auto, auto k, auto product) { return bundle(k + 1, product * (z + k)); }, most_factors);
    return get<1>(state) / select(nearest < 1, x * (x + 1), select(nearest < 2, x, 1.0));
  }

  static auto value(auto x) {
    return branch(
        x > 0 && x < most_factors, [](const auto& y) { return by_recurrence(y); },
        [](const auto& y) {
          const auto negative = y < 0 && floor(y) != 2 * floor(0.5 * y);
          return select(negative, -1.0, 1.0) * exp(lgamma(y));
        },
        x);
  }

  static auto partials(auto f, auto x) { return bundle(f * digamma(x)); }
};
inline constexpr Function<Tgamma> tgamma;

// The log of the multivariate gamma function of dimension k, DLMF 35.3.5.
struct Lmgamma {
  static constexpr int most_dimensions = 1'000'000;
  static constexpr auto arguments =
      bundle(Arg{"k", Rule{"in the interval [0, 1000000]",
                           [](auto k) { return k >= 0 && k <= most_dimensions; }}},
             Arg<>{"x"});

  template <Use use>
  static auto joint(auto k, auto x) {
    const auto state = iterate<Common<decltype(k), decltype(x)>>(
        bundle(0.0, 0.25 * log_pi * k * (k - 1), 0.0),
        [&](auto j, auto, auto) { return j < k && k <= most_dimensions; },
        [&](auto, auto j, auto sum, auto slope) {
          const auto argument = x - 0.5 * j;
          if constexpr (use.wants(1)) {
            return bundle(j + 1, sum + lgamma(argument), slope + digamma(argument));
          } else {
            return bundle(j + 1, sum + lgamma(argument), slope);
          }
        },
        most_dimensions);
    return bundle(get<1>(state), no_partial, get<2>(state));
  }
};
inline constexpr Function<Lmgamma> lmgamma;

}  // namespace gemel
