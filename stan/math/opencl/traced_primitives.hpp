// The primitives of the kernel lane: OpenCL C's built-in functions.
// lanes/host_primitives.hpp is their twin.
#pragma once

#include <stan/math/opencl/traced.hpp>

namespace gemel::opencl {

inline Traced exp(Traced x) { return builtin("primitive.exp", "exp($0)", {x}); }
inline Traced expm1(Traced x) { return builtin("primitive.expm1", "expm1($0)", {x}); }
inline Traced log(Traced x) { return builtin("primitive.log", "log($0)", {x}); }
inline Traced log1p(Traced x) { return builtin("primitive.log1p", "log1p($0)", {x}); }
inline Traced sin(Traced x) { return builtin("primitive.sin", "sin($0)", {x}); }
inline Traced cos(Traced x) { return builtin("primitive.cos", "cos($0)", {x}); }
inline Traced tan(Traced x) { return builtin("primitive.tan", "tan($0)", {x}); }
inline Traced asin(Traced x) { return builtin("primitive.asin", "asin($0)", {x}); }
inline Traced acos(Traced x) { return builtin("primitive.acos", "acos($0)", {x}); }
inline Traced atan(Traced x) { return builtin("primitive.atan", "atan($0)", {x}); }
inline Traced sinh(Traced x) { return builtin("primitive.sinh", "sinh($0)", {x}); }
inline Traced cosh(Traced x) { return builtin("primitive.cosh", "cosh($0)", {x}); }
inline Traced tanh(Traced x) { return builtin("primitive.tanh", "tanh($0)", {x}); }
inline Traced asinh(Traced x) { return builtin("primitive.asinh", "asinh($0)", {x}); }
inline Traced acosh(Traced x) { return builtin("primitive.acosh", "acosh($0)", {x}); }
inline Traced atanh(Traced x) { return builtin("primitive.atanh", "atanh($0)", {x}); }
inline Traced erf(Traced x) { return builtin("primitive.erf", "erf($0)", {x}); }
inline Traced erfc(Traced x) { return builtin("primitive.erfc", "erfc($0)", {x}); }
inline Traced cbrt(Traced x) { return builtin("primitive.cbrt", "cbrt($0)", {x}); }
inline Traced exp2(Traced x) { return builtin("primitive.exp2", "exp2($0)", {x}); }
inline Traced log2(Traced x) { return builtin("primitive.log2", "log2($0)", {x}); }
inline Traced log10(Traced x) { return builtin("primitive.log10", "log10($0)", {x}); }
inline Traced sqrt(Traced x) { return builtin("primitive.sqrt", "sqrt($0)", {x}); }
inline Traced abs(Traced x) { return builtin("primitive.abs", "fabs($0)", {x}); }
inline Traced floor(Traced x) { return builtin("primitive.floor", "floor($0)", {x}); }
inline Traced ceil(Traced x) { return builtin("primitive.ceil", "ceil($0)", {x}); }
inline Traced trunc(Traced x) { return builtin("primitive.trunc", "trunc($0)", {x}); }
inline Traced pow(Traced x, Traced y) { return builtin("primitive.pow", "pow($0, $1)", {x, y}); }
inline Traced atan2(Traced x, Traced y) {
  return builtin("primitive.atan2", "atan2($0, $1)", {x, y});
}
inline Traced hypot(Traced x, Traced y) {
  return builtin("primitive.hypot", "hypot($0, $1)", {x, y});
}
inline Traced fma(Traced x, Traced y, Traced z) {
  return builtin("primitive.fma", "fma($0, $1, $2)", {x, y, z});
}

}  // namespace gemel::opencl
