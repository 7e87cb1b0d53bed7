// Stan's names for Lambert's W function.
#pragma once

#include <stan/math/formulas/functions/lambert_w.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

auto lambert_w0(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::LambertW<true>>("lambert_w0", x);
}

auto lambert_wm1(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::LambertW<false>>("lambert_wm1", x);
}

}  // namespace stan::math
