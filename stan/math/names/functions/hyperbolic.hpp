// Stan's names for hyperbolic functions.
#pragma once

#include <stan/math/formulas/functions/hyperbolic.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

auto sinh(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Sinh>("sinh", x); }

auto cosh(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Cosh>("cosh", x); }

auto tanh(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Tanh>("tanh", x); }

auto asinh(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Asinh>("asinh", x); }

auto acosh(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Acosh>("acosh", x); }

auto atanh(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Atanh>("atanh", x); }

}  // namespace stan::math
