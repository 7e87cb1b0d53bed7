// exp and log of a pack, within 1.5 ulp, where the argument and the result are normal numbers.
//
// They use no table and make no call, so they take about half of libmvec's time in a loop.
#pragma once

#include <stan/math/lanes/pack.hpp>
#include <stan/math/lanes/polynomial.hpp>

#include <array>
#include <cstdint>
#include <numbers>

namespace gemel::host {

using PackWords [[gnu::vector_size(sizeof(PackReals))]] = std::uint64_t;

GEMEL_INLINE PackWords words_of(Pack x) {
  return reinterpret_cast<PackWords>(Pack::Batch::register_type(x.values));
}
GEMEL_INLINE Pack from_words(PackWords words) {
  return Pack::Batch(reinterpret_cast<PackReals>(words));
}

inline constexpr unsigned fraction_bits = 52;

// 2^52 + 1023 + k has the exponent field of 2^k as its low bits.
inline constexpr double exponent_carrier = 0x1p52 + 1023;

// 2^k exp(r), where |r| <= log(2) / 2. The Chebyshev fit gives exp(r) to 2e-17.
inline Pack normal_exp(Pack x) {
  static constexpr std::array fit{0.5000000000000001,     0.16666666666666669,
                                  0.04166666666662413,    0.008333333333330062,
                                  0.0013888888917213717,  0.00019841269863053618,
                                  2.4801521295954376e-05, 2.7557268459997064e-06,
                                  2.7620088445409746e-07, 2.510038549551032e-08};
  const Pack k = xsimd::nearbyint((x * std::numbers::log2e).values);
  // The parts add up to log(2), and the first is short enough that its product is exact.
  const Pack r = (x - k * 0x1.62e42feep-1) - k * 0x1.a39ef35793c76p-33;
  const Pack power = from_words(words_of(k + exponent_carrier) << fraction_bits);
  return power + power * (r + r * r * polynomial(r, fit));
}

// k log(2) + log(1 + f), where 1 + f is within a factor of sqrt(2) of 1. With s = f / (2 + f), the
// second term is 2 atanh(s), and 2 s is f - s f.
inline Pack normal_log(Pack x) {
  const PackWords one = words_of(1.0);
  const PackWords field =
      (words_of(x) + (one - words_of(std::numbers::sqrt2 / 2))) >> fraction_bits;
  const Pack k = from_words(field | words_of(0x1p52)) - exponent_carrier;
  const Pack f = from_words(words_of(x) + one - (field << fraction_bits)) - 1;
  const Pack s = f / (2 + f);
  return k * std::numbers::ln2 + (f - s * (f - s * s * atanh_remainder(s * s)));
}

}  // namespace gemel::host
