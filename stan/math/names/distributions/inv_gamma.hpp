// Stan's names for the inverse gamma distribution.
#pragma once

#include <stan/math/formulas/distributions/inv_gamma.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto inv_gamma_lpdf(const Args&... args) {
  return gemel::log_density<gemel::InvGamma, propto>("inv_gamma_lpdf", args...);
}

}  // namespace stan::math
