// The SIMD lane: as many doubles as the target's vector registers hold.
#pragma once

#include <stan/math/lanes/lane.hpp>

#include <xsimd/xsimd.hpp>

#include <array>
#include <cstddef>

namespace gemel::host {

struct PackMask {
  using Batch = xsimd::batch_bool<double>;
  mutable Batch bits;

  PackMask(Batch batch) : bits(batch) {}  // NOLINT(google-explicit-constructor)
  PackMask(bool all) : bits(all) {}       // NOLINT(google-explicit-constructor)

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

  std::array<double, width> elements() const {
    std::array<double, width> all;
    store(all.data());
    return all;
  }

  // The pack of f(0), f(1), ...
  static Pack generate(auto f) {
    using Reals [[gnu::vector_size(width * sizeof(double))]] = double;
    return with_indices<width>(
        [&](auto... i) { return Batch(Reals{static_cast<double>(f(i))...}); });
  }

  static Pack load(const int* from) {
    using Ints [[gnu::vector_size(width * sizeof(int)), gnu::aligned(sizeof(int))]] = int;
    using Reals [[gnu::vector_size(width * sizeof(double))]] = double;
    return Batch(__builtin_convertvector(*reinterpret_cast<const Ints*>(from), Reals));
  }

  friend Pack operator+(Pack a, Pack b) { return a.values + b.values; }
  friend Pack operator-(Pack a, Pack b) { return a.values - b.values; }
  friend Pack operator*(Pack a, Pack b) { return a.values * b.values; }
  friend Pack operator/(Pack a, Pack b) { return a.values / b.values; }
  friend Pack operator-(Pack a) { return a * -1.0; }  // unlike 0 - a, this negates a zero
  friend PackMask operator<(Pack a, Pack b) { return a.values < b.values; }
  friend PackMask operator<=(Pack a, Pack b) { return a.values <= b.values; }
  friend PackMask operator>(Pack a, Pack b) { return b < a; }
  friend PackMask operator>=(Pack a, Pack b) { return b <= a; }
  friend PackMask operator==(Pack a, Pack b) { return a.values == b.values; }
  friend PackMask operator!=(Pack a, Pack b) { return !(a == b); }
};

GEMEL_INLINE bool any(PackMask mask) { return xsimd::any(mask.bits); }
GEMEL_INLINE bool all(PackMask mask) { return xsimd::all(mask.bits); }
GEMEL_INLINE bool all(bool mask) { return mask; }

GEMEL_INLINE double add_elements(Pack x) {
  const auto all = x.elements();
  return with_indices<Pack::width>([&](auto... i) { return (all[i] + ...); });
}

}  // namespace gemel::host

template <>
inline constexpr bool gemel::is_base_lane<gemel::host::Pack> = true;
