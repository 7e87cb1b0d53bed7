// The primitives of the double and SIMD lanes. opencl/traced_primitives.hpp is their twin.
#pragma once

#include <stan/math/lanes/memo.hpp>
#include <stan/math/lanes/pack.hpp>

#include <cmath>
#include <numbers>

// glibc's vector math library, which -lm links, is within 4 ulp and the fastest that we measured.
// Its symbols follow the x86-64 vector function ABI. Elsewhere libm is called for each element.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(GEMEL_NO_LIBMVEC) && \
    (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 35)
#if XSIMD_WITH_AVX512F
#define GEMEL_LIBMVEC_PREFIX "_ZGVeN8"
#elif XSIMD_WITH_AVX2
#define GEMEL_LIBMVEC_PREFIX "_ZGVdN4"
#elif XSIMD_WITH_AVX
#define GEMEL_LIBMVEC_PREFIX "_ZGVcN4"
#else
#define GEMEL_LIBMVEC_PREFIX "_ZGVbN2"
#endif
#define GEMEL_VECTOR_UNARY(name) __asm__(GEMEL_LIBMVEC_PREFIX "v_" #name);
#define GEMEL_VECTOR_BINARY(name) __asm__(GEMEL_LIBMVEC_PREFIX "vv_" #name);
#define GEMEL_VECTOR_API [[gnu::const, gnu::visibility("default")]]
#else
#define GEMEL_VECTOR_UNARY(name)                                          \
  {                                                                       \
    return Pack::generate([&](int i) { return std::name(x[i]); }).values; \
  }
#define GEMEL_VECTOR_BINARY(name)                                               \
  {                                                                             \
    return Pack::generate([&](int i) { return std::name(x[i], y[i]); }).values; \
  }
#define GEMEL_VECTOR_API [[gnu::const, gnu::noinline]] inline
#endif

namespace gemel::host {

using Register = Pack::Batch::register_type;

// clang-format off
GEMEL_VECTOR_API Register vector_exp(Register x) noexcept GEMEL_VECTOR_UNARY(exp)
GEMEL_VECTOR_API Register vector_expm1(Register x) noexcept GEMEL_VECTOR_UNARY(expm1)
GEMEL_VECTOR_API Register vector_log(Register x) noexcept GEMEL_VECTOR_UNARY(log)
GEMEL_VECTOR_API Register vector_log1p(Register x) noexcept GEMEL_VECTOR_UNARY(log1p)
GEMEL_VECTOR_API Register vector_sin(Register x) noexcept GEMEL_VECTOR_UNARY(sin)
GEMEL_VECTOR_API Register vector_cos(Register x) noexcept GEMEL_VECTOR_UNARY(cos)
GEMEL_VECTOR_API Register vector_tan(Register x) noexcept GEMEL_VECTOR_UNARY(tan)
GEMEL_VECTOR_API Register vector_asin(Register x) noexcept GEMEL_VECTOR_UNARY(asin)
GEMEL_VECTOR_API Register vector_acos(Register x) noexcept GEMEL_VECTOR_UNARY(acos)
GEMEL_VECTOR_API Register vector_atan(Register x) noexcept GEMEL_VECTOR_UNARY(atan)
GEMEL_VECTOR_API Register vector_sinh(Register x) noexcept GEMEL_VECTOR_UNARY(sinh)
GEMEL_VECTOR_API Register vector_cosh(Register x) noexcept GEMEL_VECTOR_UNARY(cosh)
GEMEL_VECTOR_API Register vector_tanh(Register x) noexcept GEMEL_VECTOR_UNARY(tanh)
GEMEL_VECTOR_API Register vector_asinh(Register x) noexcept GEMEL_VECTOR_UNARY(asinh)
GEMEL_VECTOR_API Register vector_acosh(Register x) noexcept GEMEL_VECTOR_UNARY(acosh)
GEMEL_VECTOR_API Register vector_atanh(Register x) noexcept GEMEL_VECTOR_UNARY(atanh)
GEMEL_VECTOR_API Register vector_erf(Register x) noexcept GEMEL_VECTOR_UNARY(erf)
GEMEL_VECTOR_API Register vector_erfc(Register x) noexcept GEMEL_VECTOR_UNARY(erfc)
GEMEL_VECTOR_API Register vector_cbrt(Register x) noexcept GEMEL_VECTOR_UNARY(cbrt)
GEMEL_VECTOR_API Register vector_exp2(Register x) noexcept GEMEL_VECTOR_UNARY(exp2)
GEMEL_VECTOR_API Register vector_log2(Register x) noexcept GEMEL_VECTOR_UNARY(log2)
GEMEL_VECTOR_API Register vector_log10(Register x) noexcept GEMEL_VECTOR_UNARY(log10)
GEMEL_VECTOR_API Register vector_pow(Register x, Register y) noexcept GEMEL_VECTOR_BINARY(pow)
GEMEL_VECTOR_API Register vector_atan2(Register x, Register y) noexcept GEMEL_VECTOR_BINARY(atan2)
GEMEL_VECTOR_API Register vector_hypot(Register x, Register y) noexcept GEMEL_VECTOR_BINARY(hypot)
    // clang-format on

    inline double exp(double x) {
  return std::exp(x);
}
inline Pack exp(Pack x) { return Pack::Batch(vector_exp(x.values)); }

// Beyond this, glibc's takes twice as long as its exp, and the subtraction costs under 2 roundings.
inline double expm1(double x) { return std::abs(x) > 0.35 ? std::exp(x) - 1 : std::expm1(x); }
inline Pack expm1(Pack x) { return Pack::Batch(vector_expm1(x.values)); }

inline double plain_log(double x) { return std::log(x); }
inline double log(double x) { return remembered<plain_log>(x); }
inline Pack log(Pack x) { return Pack::Batch(vector_log(x.values)); }

// Twice as fast as glibc's. The second term restores what rounding took from 1 + x.
inline double plain_log1p(double x) {
  const double sum = 1 + x;
  return sum > 0 && sum < 1e300 && x != 0 ? std::log(sum) + (x - (sum - 1)) / sum : std::log1p(x);
}
inline double log1p(double x) { return remembered<plain_log1p>(x); }
inline Pack log1p(Pack x) { return Pack::Batch(vector_log1p(x.values)); }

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
