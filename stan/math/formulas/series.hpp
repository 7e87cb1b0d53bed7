// Polynomials, and the stopping rule for series and continued fractions.
#pragma once

#include <stan/math/formulas/functions/arithmetic.hpp>

#include <array>
#include <cstddef>

namespace gemel {

// c[0] + c[1] x + c[2] x^2 + ..., as two interleaved Horner chains to halve the latency.
template <std::size_t N>
auto polynomial(const auto& x, const std::array<double, N>& c) {
  using L = Common<decltype(x)>;
  const L x2 = x * x;
  const auto chain = [&](auto first) {
    constexpr std::size_t count = (N - first + 1) / 2;
    L sum = widen<L>(c[first + 2 * (count - 1)]);
    for_indices<count - 1>([&](auto k) { sum = sum * x2 + c[first + 2 * (count - 2 - k)]; });
    return sum;
  };
  return with_indices<2>([&](auto even, auto odd) { return chain(even) + x * chain(odd); });
}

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
