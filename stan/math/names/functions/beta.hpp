// Stan's names for the beta function and its kin.
#pragma once

#include <stan/math/formulas/functions/inverse_incomplete_beta.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

auto lbeta(const gemel::Reals auto& a, const gemel::Reals auto& b) {
  return gemel::elementwise<gemel::Lbeta>("lbeta", a, b);
}

auto beta(const gemel::Reals auto& a, const gemel::Reals auto& b) {
  return gemel::elementwise<gemel::BetaFunction>("beta", a, b);
}

auto inc_beta(const gemel::Reals auto& a, const gemel::Reals auto& b, const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::IncBeta>("inc_beta", a, b, x);
}

auto inv_inc_beta(const gemel::Reals auto& a, const gemel::Reals auto& b,
                  const gemel::Reals auto& p) {
  return gemel::elementwise<gemel::InvIncBeta>("inv_inc_beta", a, b, p);
}

}  // namespace stan::math
