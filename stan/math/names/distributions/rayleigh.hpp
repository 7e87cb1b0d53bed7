// Stan's names for the Rayleigh distribution.
#pragma once

#include <stan/math/formulas/distributions/rayleigh.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/exponential.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto rayleigh_lpdf(const Args&... args) {
  return gemel::log_density<gemel::Rayleigh, propto>("rayleigh_lpdf", args...);
}

template <gemel::Flat... Args>
auto rayleigh_cdf(const Args&... args) {
  return gemel::cdf<gemel::Rayleigh>("rayleigh_cdf", args...);
}

template <gemel::Flat... Args>
auto rayleigh_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Rayleigh>("rayleigh_lcdf", args...);
}

template <gemel::Flat... Args>
auto rayleigh_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Rayleigh>("rayleigh_lccdf", args...);
}

auto rayleigh_rng(const gemel::Flat auto& sigma, auto& rng) {
  return gemel::draw<gemel::RayleighGenerator>("rayleigh_rng", rng, sigma);
}

}  // namespace stan::math
