// The SIMD lane: as many doubles as the target's vector registers hold.
#pragma once

#include <stan/math/lanes/lane.hpp>

#include <xsimd/xsimd.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace gemel::host {

using PackReals [[gnu::vector_size(sizeof(xsimd::batch<double>))]] = double;

// What packs are compared as, and what a comparison gives.
#if XSIMD_WITH_AVX512F
// Mask registers.
using Comparable = xsimd::batch<double>;
using PackBits = xsimd::batch_bool<double>;

GEMEL_INLINE PackBits repeated(bool bit) { return PackBits::register_type(bit ? 0xFF : 0); }
GEMEL_INLINE xsimd::batch_bool<double> native(PackBits bits) { return bits; }
GEMEL_INLINE Comparable blend(PackBits bits, Comparable yes, Comparable no) {
  return xsimd::select(bits, yes, no);
}
#else
// The compiler's own vectors. It cannot see through the intrinsics that compare and blend, so it
// would test each mask again before it used it.
using Comparable = PackReals;
using PackBits [[gnu::vector_size(sizeof(PackReals))]] = std::int64_t;

GEMEL_INLINE PackBits repeated(bool bit) { return PackBits{} - std::int64_t{bit}; }
GEMEL_INLINE xsimd::batch_bool<double> native(PackBits bits) {
  return reinterpret_cast<xsimd::batch_bool<double>::register_type>(bits);
}
GEMEL_INLINE Comparable blend(PackBits bits, Comparable yes, Comparable no) {
  return bits ? yes : no;
}
#endif

struct PackMask {
  mutable PackBits bits;

  PackMask(PackBits each) : bits(each) {}      // NOLINT(google-explicit-constructor)
  PackMask(bool all) : bits(repeated(all)) {}  // NOLINT(google-explicit-constructor)

  friend PackMask operator&&(PackMask a, PackMask b) { return a.bits & b.bits; }
  friend PackMask operator||(PackMask a, PackMask b) { return a.bits | b.bits; }
  friend PackMask operator!(PackMask a) { return ~a.bits; }
};

struct Pack {
  using Batch = xsimd::batch<double>;
  static constexpr std::ptrdiff_t width = Batch::size;
  mutable Batch values;  // see detail::Field

  Pack() : values(0.0) {}
  Pack(Batch batch) : values(batch) {}  // NOLINT(google-explicit-constructor)
  Pack(double all) : values(all) {}     // NOLINT(google-explicit-constructor)

  static Pack load(const double* from) { return Batch::load_unaligned(from); }
  void store(double* to) const { values.store_unaligned(to); }

  Comparable reals() const { return Batch::register_type(values); }

  std::array<double, width> elements() const {
    std::array<double, width> all;
    store(all.data());
    return all;
  }

  // The pack of f(0), f(1), ...
  static Pack generate(auto f) {
    return with_indices<width>(
        [&](auto... i) { return Batch(PackReals{static_cast<double>(f(i))...}); });
  }

  static Pack load(const int* from) {
    return generate([from](int i) { return from[i]; });
  }

  friend Pack operator+(Pack a, Pack b) { return a.values + b.values; }
  friend Pack operator-(Pack a, Pack b) { return a.values - b.values; }
  friend Pack operator*(Pack a, Pack b) { return a.values * b.values; }
  friend Pack operator/(Pack a, Pack b) { return a.values / b.values; }
  friend Pack operator-(Pack a) { return a * -1.0; }  // unlike 0 - a, this negates a zero
  friend PackMask operator<(Pack a, Pack b) { return PackBits(a.reals() < b.reals()); }
  friend PackMask operator<=(Pack a, Pack b) { return PackBits(a.reals() <= b.reals()); }
  friend PackMask operator>(Pack a, Pack b) { return b < a; }
  friend PackMask operator>=(Pack a, Pack b) { return b <= a; }
  friend PackMask operator==(Pack a, Pack b) { return PackBits(a.reals() == b.reals()); }
  friend PackMask operator!=(Pack a, Pack b) { return !(a == b); }
};

GEMEL_INLINE bool any(PackMask mask) { return xsimd::any(native(mask.bits)); }
GEMEL_INLINE bool all(PackMask mask) { return xsimd::all(native(mask.bits)); }
GEMEL_INLINE bool all(bool mask) { return mask; }

// Combines the elements in pairs, so that few steps wait for each other.
GEMEL_INLINE double fold_elements(Pack x, auto combine) {
  auto all = x.elements();
  for (std::ptrdiff_t half = Pack::width / 2; half > 0; half /= 2) {
    for (std::ptrdiff_t i = 0; i < half; ++i) {
      all[i] = combine(all[i], all[i + half]);
    }
  }
  return all[0];
}

GEMEL_INLINE double add_elements(Pack x) {
  return fold_elements(x, [](double a, double b) { return a + b; });
}

}  // namespace gemel::host

template <>
inline constexpr bool gemel::is_base_lane<gemel::host::Pack> = true;
