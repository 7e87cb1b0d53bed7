// Stan's names for the error function and its kin.
#pragma once

#include <stan/math/formulas/functions/normal_quantile.hpp>
#include <stan/math/formulas/functions/owens_t.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

auto erf(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Erf>("erf", x); }

auto erfc(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Erfc>("erfc", x); }

auto inv_erfc(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::InvErfc>("inv_erfc", x);
}

auto Phi(const gemel::Reals auto& x) { return gemel::elementwise<gemel::NormalCdf>("Phi", x); }

auto Phi_approx(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::NormalCdfApprox>("Phi_approx", x);
}

auto inv_Phi(const gemel::Reals auto& p) {
  return gemel::elementwise<gemel::NormalQuantile>("inv_Phi", p);
}

auto std_normal_qf(const gemel::Reals auto& p) {
  return gemel::elementwise<gemel::NormalQuantile>("std_normal_qf", p);
}

auto std_normal_log_qf(const gemel::Reals auto& log_p) {
  return gemel::elementwise<gemel::NormalQuantileOfLog>("std_normal_log_qf", log_p);
}

auto owens_t(const gemel::Reals auto& h, const gemel::Reals auto& a) {
  return gemel::elementwise<gemel::OwensT>("owens_t", h, a);
}

}  // namespace stan::math
