// Stan's names for circular functions.
#pragma once

#include <stan/math/formulas/functions/circular.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

auto sin(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Sin>("sin", x); }

auto cos(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Cos>("cos", x); }

auto tan(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Tan>("tan", x); }

auto asin(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Asin>("asin", x); }

auto acos(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Acos>("acos", x); }

auto atan(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Atan>("atan", x); }

auto atan2(const gemel::Reals auto& y, const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::Atan2>("atan2", y, x);
}

}  // namespace stan::math
