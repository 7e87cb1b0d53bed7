// libm's functions on a vector register.
#pragma once

#include <stan/math/lanes/pack.hpp>

#include <cmath>

// glibc's vector math library, which -lm links, is within 4 ulp and mostly faster than xsimd's.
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

}  // namespace gemel::host
