// Stan's names for exponentials, logarithms and powers.
#pragma once

#include <stan/math/formulas/functions/power.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

auto exp(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Exp>("exp", x); }

auto expm1(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Expm1>("expm1", x); }

auto exp2(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Exp2>("exp2", x); }

auto log(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Log>("log", x); }

auto log2(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Log2>("log2", x); }

auto log10(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Log10>("log10", x); }

auto log1p(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Log1p>("log1p", x); }

auto sqrt(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Sqrt>("sqrt", x); }

auto cbrt(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Cbrt>("cbrt", x); }

auto square(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Square>("square", x); }

auto pow(const gemel::Reals auto& x, const gemel::Reals auto& y) {
  return gemel::elementwise<gemel::Pow>("pow", x, y);
}

auto multiply_log(const gemel::Reals auto& x, const gemel::Reals auto& y) {
  return gemel::elementwise<gemel::MultiplyLog>("multiply_log", x, y);
}

auto lmultiply(const gemel::Reals auto& x, const gemel::Reals auto& y) {
  return gemel::elementwise<gemel::MultiplyLog>("lmultiply", x, y);
}

auto inv(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Inv>("inv", x); }

auto inv_sqrt(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::InvSqrt>("inv_sqrt", x);
}

auto inv_square(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::InvSquare>("inv_square", x);
}

auto hypot(const gemel::Reals auto& x, const gemel::Reals auto& y) {
  return gemel::elementwise<gemel::Hypot>("hypot", x, y);
}

auto ldexp(const gemel::Reals auto& x, const gemel::Reals auto& n) {
  return gemel::elementwise<gemel::Ldexp>("ldexp", x, n);
}

}  // namespace stan::math
