// Stan's names for the Cauchy distribution.
#pragma once

#include <stan/math/formulas/distributions/cauchy.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/uniform.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto cauchy_lpdf(const Args&... args) {
  return gemel::log_density<gemel::Cauchy, propto>("cauchy_lpdf", args...);
}

template <gemel::Flat... Args>
auto cauchy_cdf(const Args&... args) {
  return gemel::cdf<gemel::Cauchy>("cauchy_cdf", args...);
}

template <gemel::Flat... Args>
auto cauchy_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Cauchy>("cauchy_lcdf", args...);
}

template <gemel::Flat... Args>
auto cauchy_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Cauchy>("cauchy_lccdf", args...);
}

auto cauchy_rng(const gemel::Flat auto& mu, const gemel::Flat auto& sigma, auto& rng) {
  return gemel::draw<gemel::CauchyGenerator>("cauchy_rng", rng, mu, sigma);
}

}  // namespace stan::math
