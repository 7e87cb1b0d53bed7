// Stan's names for circular functions.
#pragma once

#include <stan/math/formulas/functions/circular.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

auto sin(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Sin>("sin", x); }

auto cos(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Cos>("cos", x); }

auto tan(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Tan>("tan", x); }

}  // namespace stan::math
