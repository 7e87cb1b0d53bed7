// Stan's names for the von Mises distribution.
#pragma once

#include <stan/math/formulas/distributions/von_mises.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/von_mises.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto von_mises_lpdf(const Args&... args) {
  return gemel::log_density<gemel::VonMises, propto>("von_mises_lpdf", args...);
}

template <gemel::Flat... Args>
auto von_mises_cdf(const Args&... args) {
  return gemel::cdf<gemel::VonMises>("von_mises_cdf", args...);
}

template <gemel::Flat... Args>
auto von_mises_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::VonMises>("von_mises_lcdf", args...);
}

template <gemel::Flat... Args>
auto von_mises_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::VonMises>("von_mises_lccdf", args...);
}

auto von_mises_rng(const gemel::Flat auto& mu, const gemel::Flat auto& kappa, auto& rng) {
  return gemel::draw<gemel::VonMisesGenerator>("von_mises_rng", rng, mu, kappa);
}

}  // namespace stan::math
