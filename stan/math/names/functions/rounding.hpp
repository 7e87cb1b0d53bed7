// Stan's names for rounding and magnitude.
#pragma once

#include <stan/math/formulas/functions/arithmetic.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

auto abs(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Abs>("abs", x); }

auto floor(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Floor>("floor", x); }

auto ceil(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Ceil>("ceil", x); }

auto trunc(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Trunc>("trunc", x); }

}  // namespace stan::math
