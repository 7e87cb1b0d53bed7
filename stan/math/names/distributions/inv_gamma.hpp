// Stan's names for the inverse gamma distribution.
#pragma once

#include <stan/math/formulas/distributions/inv_gamma.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/gamma.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto inv_gamma_lpdf(const Args&... args) {
  return gemel::log_density<gemel::InvGamma, propto>("inv_gamma_lpdf", args...);
}

template <gemel::Flat... Args>
auto inv_gamma_cdf(const Args&... args) {
  return gemel::cdf<gemel::InvGamma>("inv_gamma_cdf", args...);
}

template <gemel::Flat... Args>
auto inv_gamma_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::InvGamma>("inv_gamma_lcdf", args...);
}

template <gemel::Flat... Args>
auto inv_gamma_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::InvGamma>("inv_gamma_lccdf", args...);
}

auto inv_gamma_rng(const gemel::Flat auto& alpha, const gemel::Flat auto& beta, auto& rng) {
  return gemel::draw<gemel::InvGammaGenerator>("inv_gamma_rng", rng, alpha, beta);
}

}  // namespace stan::math
