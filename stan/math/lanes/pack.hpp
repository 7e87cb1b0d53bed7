// The SIMD lane: as many doubles as the target's vector registers hold.
#pragma once

#include <stan/math/lanes/lane.hpp>

#include <xsimd/xsimd.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace gemel::host {

// The compiler's own vectors. It cannot see through the intrinsics that compare and blend, so it
// would test each mask again before it used it.
using PackBits [[gnu::vector_size(sizeof(xsimd::batch<double>))]] = std::int64_t;
using PackReals [[gnu::vector_size(sizeof(xsimd::batch<double>))]] = double;

struct PackMask {
  mutable PackBits bits;

  PackMask(PackBits each) : bits(each) {}  // NOLINT(google-explicit-constructor)
  // NOLINTNEXTLINE(google-explicit-constructor)
  PackMask(bool all) : bits(PackBits{} - std::int64_t{all}) {}

  template <class Native = xsimd::batch_bool<double>>
  Native native() const {
    if constexpr (sizeof(Native) == sizeof(bits)) {
      return reinterpret_cast<typename Native::register_type>(bits);
    } else {
      // A set element is a NaN, for which xsimd 8's != is false on AVX-512.
      return !(xsimd::batch<double>(reinterpret_cast<PackReals>(bits)) == 0.0);
    }
  }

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

  PackReals reals() const { return Batch::register_type(values); }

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

GEMEL_INLINE bool any(PackMask mask) { return xsimd::any(mask.native()); }
GEMEL_INLINE bool all(PackMask mask) { return xsimd::all(mask.native()); }
GEMEL_INLINE bool all(bool mask) { return mask; }

GEMEL_INLINE double add_elements(Pack x) {
  auto all = x.elements();
  for (std::ptrdiff_t half = Pack::width / 2; half > 0; half /= 2) {
    for (std::ptrdiff_t i = 0; i < half; ++i) {
      all[i] += all[i + half];
    }
  }
  return all[0];
}

}  // namespace gemel::host

template <>
inline constexpr bool gemel::is_base_lane<gemel::host::Pack> = true;
