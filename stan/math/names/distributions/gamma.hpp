// Stan's names for the gamma distribution.
#pragma once

#include <stan/math/formulas/distributions/gamma.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/gamma.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto gamma_lpdf(const Args&... args) {
  return gemel::log_density<gemel::Gamma, propto>("gamma_lpdf", args...);
}

template <gemel::Flat... Args>
auto gamma_cdf(const Args&... args) {
  return gemel::cdf<gemel::Gamma>("gamma_cdf", args...);
}

template <gemel::Flat... Args>
auto gamma_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Gamma>("gamma_lcdf", args...);
}

template <gemel::Flat... Args>
auto gamma_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Gamma>("gamma_lccdf", args...);
}

auto gamma_rng(const gemel::Flat auto& alpha, const gemel::Flat auto& beta, auto& rng) {
  return gemel::draw<gemel::GammaGenerator>("gamma_rng", rng, alpha, beta);
}

}  // namespace stan::math
