// The primitives of the kernel lane: OpenCL C's built-in functions.
// lanes/host_primitives.hpp is their twin.
#pragma once

#include <stan/math/opencl/traced.hpp>

namespace gemel::opencl {

inline Traced exp(Traced x) { return builtin("exp", "exp($0)", {x}); }
inline Traced expm1(Traced x) { return builtin("expm1", "expm1($0)", {x}); }
inline Traced log(Traced x) { return builtin("log", "log($0)", {x}); }
inline Traced log1p(Traced x) { return builtin("log1p", "log1p($0)", {x}); }
inline Traced sin(Traced x) { return builtin("sin", "sin($0)", {x}); }
inline Traced cos(Traced x) { return builtin("cos", "cos($0)", {x}); }
inline Traced tan(Traced x) { return builtin("tan", "tan($0)", {x}); }
inline Traced asin(Traced x) { return builtin("asin", "asin($0)", {x}); }
inline Traced acos(Traced x) { return builtin("acos", "acos($0)", {x}); }
inline Traced atan(Traced x) { return builtin("atan", "atan($0)", {x}); }
inline Traced sinh(Traced x) { return builtin("sinh", "sinh($0)", {x}); }
inline Traced cosh(Traced x) { return builtin("cosh", "cosh($0)", {x}); }
inline Traced tanh(Traced x) { return builtin("tanh", "tanh($0)", {x}); }
inline Traced asinh(Traced x) { return builtin("asinh", "asinh($0)", {x}); }
inline Traced acosh(Traced x) { return builtin("acosh", "acosh($0)", {x}); }
inline Traced atanh(Traced x) { return builtin("atanh", "atanh($0)", {x}); }
inline Traced erf(Traced x) { return builtin("erf", "erf($0)", {x}); }
inline Traced erfc(Traced x) { return builtin("erfc", "erfc($0)", {x}); }
inline Traced cbrt(Traced x) { return builtin("cbrt", "cbrt($0)", {x}); }
inline Traced exp2(Traced x) { return builtin("exp2", "exp2($0)", {x}); }
inline Traced log2(Traced x) { return builtin("log2", "log2($0)", {x}); }
inline Traced log10(Traced x) { return builtin("log10", "log10($0)", {x}); }
inline Traced sqrt(Traced x) { return builtin("sqrt", "sqrt($0)", {x}); }
inline Traced abs(Traced x) { return builtin("abs", "fabs($0)", {x}); }
inline Traced floor(Traced x) { return builtin("floor", "floor($0)", {x}); }
inline Traced ceil(Traced x) { return builtin("ceil", "ceil($0)", {x}); }
inline Traced trunc(Traced x) { return builtin("trunc", "trunc($0)", {x}); }
inline Traced pow(Traced x, Traced y) { return builtin("pow", "pow($0, $1)", {x, y}); }
inline Traced atan2(Traced x, Traced y) { return builtin("atan2", "atan2($0, $1)", {x, y}); }
inline Traced hypot(Traced x, Traced y) { return builtin("hypot", "hypot($0, $1)", {x, y}); }
inline Traced fma(Traced x, Traced y, Traced z) {
  return builtin("fma", "fma($0, $1, $2)", {x, y, z});
}

}  // namespace gemel::opencl
