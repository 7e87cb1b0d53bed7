// Stan's name for the log of the modified Bessel function of the first kind.
#pragma once

#include <stan/math/formulas/functions/log_bessel_i.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

auto log_modified_bessel_first_kind(const gemel::Reals auto& v, const gemel::Reals auto& z) {
  return gemel::elementwise<gemel::LogBesselI>("log_modified_bessel_first_kind", v, z);
}

}  // namespace stan::math
