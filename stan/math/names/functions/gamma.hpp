// Stan's names for the gamma function and its kin.
#pragma once

#include <stan/math/formulas/functions/gamma.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

auto lgamma(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Lgamma>("lgamma", x); }

auto digamma(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::Digamma>("digamma", x);
}

auto trigamma(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::Trigamma>("trigamma", x);
}

}  // namespace stan::math
