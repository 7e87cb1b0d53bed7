// Polynomials on any lane.
#pragma once

#include <stan/math/lanes/lane.hpp>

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

// (2 atanh(s) - 2 s) / s^3, given s^2. Where |s| < 0.172, this Chebyshev fit gives atanh to 5e-18.
auto atanh_remainder(const auto& square) {
  static constexpr std::array fit{0.666666666666667,   0.3999999999989889, 0.28571428626253836,
                                  0.22222211089379496, 0.1818289243253687, 0.15331611722055008,
                                  0.14617807153417325};
  return polynomial(square, fit);
}

}  // namespace gemel
