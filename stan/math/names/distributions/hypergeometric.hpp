// Stan's names for the hypergeometric distribution.
#pragma once

#include <stan/math/formulas/distributions/hypergeometric.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/hypergeometric.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto hypergeometric_lpmf(const Args&... args) {
  return gemel::log_density<gemel::Hypergeometric, propto>("hypergeometric_lpmf", args...);
}

auto hypergeometric_rng(const gemel::Flat auto& draws, const gemel::Flat auto& a,
                        const gemel::Flat auto& b, auto& rng) {
  return gemel::draw<gemel::HypergeometricGenerator>("hypergeometric_rng", rng, draws, a, b);
}

}  // namespace stan::math
