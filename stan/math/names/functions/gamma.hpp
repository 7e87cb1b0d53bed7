// Stan's names for the gamma function and its kin.
#pragma once

#include <stan/math/formulas/functions/gamma.hpp>
#include <stan/math/formulas/functions/gamma_products.hpp>
#include <stan/math/formulas/functions/incomplete_gamma.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

auto lgamma(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Lgamma>("lgamma", x); }

auto digamma(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::Digamma>("digamma", x);
}

auto trigamma(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::Trigamma>("trigamma", x);
}

auto tgamma(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Tgamma>("tgamma", x); }

auto lmgamma(const gemel::Reals auto& k, const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::Lmgamma>("lmgamma", k, x);
}

auto gamma_p(const gemel::Reals auto& a, const gemel::Reals auto& z) {
  return gemel::elementwise<gemel::GammaP>("gamma_p", a, z);
}

auto gamma_q(const gemel::Reals auto& a, const gemel::Reals auto& z) {
  return gemel::elementwise<gemel::GammaQ>("gamma_q", a, z);
}

}  // namespace stan::math
