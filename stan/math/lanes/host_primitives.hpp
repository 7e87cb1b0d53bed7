// The primitives of the double and SIMD lanes. opencl/traced_primitives.hpp is their twin.
#pragma once

#include <stan/math/lanes/host_control.hpp>
#include <stan/math/lanes/memo.hpp>
#include <stan/math/lanes/pack_exp_log.hpp>
#include <stan/math/lanes/vector_libm.hpp>

#include <cfloat>
#include <cmath>
#include <numbers>

namespace gemel::host {

// `found` where it is `usual`, and elsewhere `general` of x.
template <auto general>
GEMEL_INLINE Pack or_else(PackMask usual, Pack found, Pack x) {
  if (all(usual)) [[likely]] {
    return found;
  }
  return pick(usual, found, Pack::Batch(general(x.values)));
}

inline double exp(double x) { return std::exp(x); }
inline Pack exp(Pack x) {
  return or_else<vector_exp>(Pack(xsimd::abs(x.values)) < 708, normal_exp(x), x);
}

// Beyond this, glibc's takes twice as long as its exp, and the subtraction costs under 2 roundings.
inline double expm1(double x) { return std::abs(x) > 0.35 ? std::exp(x) - 1 : std::expm1(x); }
inline Pack expm1(Pack x) { return Pack::Batch(vector_expm1(x.values)); }

inline double plain_log(double x) { return std::log(x); }
inline double log(double x) { return Memo<plain_log>::at(x); }
inline Pack log(Pack x) {
  return or_else<vector_log>(x >= DBL_MIN && x <= DBL_MAX, normal_log(x), x);
}

// What rounding took from the log of 1 + x. Adding it is up to twice as fast as glibc's log1p.
GEMEL_INLINE auto lost_from_log(auto x) { return (x - ((1 + x) - 1)) / (1 + x); }

inline double plain_log1p(double x) {
  return x > -1 && x < 1e300 && x != 0 ? std::log(1 + x) + lost_from_log(x) : std::log1p(x);
}
inline double log1p(double x) { return Memo<plain_log1p>::at(x); }
inline Pack log1p(Pack x) {
  const Pack found = pick(x == 0, x, normal_log(1 + x) + lost_from_log(x));
  return or_else<vector_log1p>(x > -1 && x < 1e300, found, x);
}

inline double sin(double x) { return std::sin(x); }
inline Pack sin(Pack x) { return Pack::Batch(vector_sin(x.values)); }

inline double cos(double x) { return std::cos(x); }
inline Pack cos(Pack x) { return Pack::Batch(vector_cos(x.values)); }

inline double tan(double x) { return std::tan(x); }
inline Pack tan(Pack x) { return Pack::Batch(vector_tan(x.values)); }

inline double asin(double x) { return std::asin(x); }
inline Pack asin(Pack x) { return Pack::Batch(vector_asin(x.values)); }

inline double acos(double x) { return std::acos(x); }
inline Pack acos(Pack x) { return Pack::Batch(vector_acos(x.values)); }

inline double atan(double x) { return std::atan(x); }
inline Pack atan(Pack x) { return Pack::Batch(vector_atan(x.values)); }

inline double sinh(double x) { return std::sinh(x); }
inline Pack sinh(Pack x) { return Pack::Batch(vector_sinh(x.values)); }

inline double cosh(double x) { return std::cosh(x); }
inline Pack cosh(Pack x) { return Pack::Batch(vector_cosh(x.values)); }

inline double tanh(double x) { return std::tanh(x); }
inline Pack tanh(Pack x) { return Pack::Batch(vector_tanh(x.values)); }

inline double asinh(double x) { return std::asinh(x); }
inline Pack asinh(Pack x) { return Pack::Batch(vector_asinh(x.values)); }

inline double acosh(double x) { return std::acosh(x); }
inline Pack acosh(Pack x) { return Pack::Batch(vector_acosh(x.values)); }

inline double atanh(double x) { return std::atanh(x); }
inline Pack atanh(Pack x) { return Pack::Batch(vector_atanh(x.values)); }

inline double erf(double x) { return std::erf(x); }
inline Pack erf(Pack x) { return Pack::Batch(vector_erf(x.values)); }

inline double erfc(double x) { return std::erfc(x); }
inline Pack erfc(Pack x) { return Pack::Batch(vector_erfc(x.values)); }

inline double cbrt(double x) { return std::cbrt(x); }
inline Pack cbrt(Pack x) { return Pack::Batch(vector_cbrt(x.values)); }

inline double exp2(double x) { return std::exp2(x); }
inline Pack exp2(Pack x) { return Pack::Batch(vector_exp2(x.values)); }

inline double log2(double x) { return std::log2(x); }
inline Pack log2(Pack x) { return Pack::Batch(vector_log2(x.values)); }

// Faster than glibc's, which is left the results near an integer, since a power of ten's is exact.
inline double log10(double x) {
  const double quick = std::log(x) * std::numbers::log10e;
  return std::abs(quick - std::rint(quick)) > 1e-12 ? quick : std::log10(x);
}
inline Pack log10(Pack x) { return Pack::Batch(vector_log10(x.values)); }

inline double pow(double x, double y) { return std::pow(x, y); }
inline Pack pow(Pack x, Pack y) { return Pack::Batch(vector_pow(x.values, y.values)); }

inline double atan2(double x, double y) { return std::atan2(x, y); }
inline Pack atan2(Pack x, Pack y) { return Pack::Batch(vector_atan2(x.values, y.values)); }

inline double hypot(double x, double y) { return std::hypot(x, y); }
inline Pack hypot(Pack x, Pack y) { return Pack::Batch(vector_hypot(x.values, y.values)); }

inline double sqrt(double x) { return std::sqrt(x); }
inline Pack sqrt(Pack x) { return xsimd::sqrt(x.values); }

inline double abs(double x) { return std::abs(x); }
inline Pack abs(Pack x) { return xsimd::abs(x.values); }

inline double floor(double x) { return std::floor(x); }
inline Pack floor(Pack x) { return xsimd::floor(x.values); }

inline double ceil(double x) { return std::ceil(x); }
inline Pack ceil(Pack x) { return xsimd::ceil(x.values); }

inline double trunc(double x) { return std::trunc(x); }
inline Pack trunc(Pack x) { return xsimd::trunc(x.values); }

// Rounds once on every target, so it can recover the rounding error of a product.
inline double fma(double x, double y, double z) { return std::fma(x, y, z); }
inline Pack fma(Pack x, Pack y, Pack z) {
  const auto xs = x.elements();
  const auto ys = y.elements();
  const auto zs = z.elements();
  return Pack::generate([&](int i) { return std::fma(xs[i], ys[i], zs[i]); });
}

}  // namespace gemel::host
