// The stopping rule for series and continued fractions.
#pragma once

#include <stan/math/formulas/functions/arithmetic.hpp>
#include <stan/math/lanes/polynomial.hpp>

#include <array>
#include <cstddef>

namespace gemel {

// Whether `term` still changes `sum`, in its value or in any derivative. False for NaN.
template <class L>
auto still_matters(const L& term, const L& sum) {
  if constexpr (dual_depth<L> > 0) {
    return still_matters(term.val_, sum.val_) || still_matters(term.d_, sum.d_);
  } else {
    return abs(term) > (epsilon / 4) * abs(sum) + smallest_normal;
  }
}

// The sum over n >= 1 of factor(1) ... factor(n) / (a + n).
template <class L>
L sum_over_shifted_index(const auto& a, auto factor, int cap) {
  const auto state = iterate<L>(
      bundle(1.0, 1.0, 0.0), [](auto, auto term, auto sum) { return still_matters(term, sum); },
      [&](auto n, auto power, auto, auto sum) {
        const auto next = power * factor(n);
        const auto term = next / (a + n);
        return bundle(next, term, sum + term);
      },
      cap);
  return get<2>(state);
}

}  // namespace gemel
