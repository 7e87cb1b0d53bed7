// Stan's names for the lognormal distribution.
#pragma once

#include <stan/math/formulas/distributions/lognormal.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/normal.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto lognormal_lpdf(const Args&... args) {
  return gemel::log_density<gemel::Lognormal, propto>("lognormal_lpdf", args...);
}

template <gemel::Flat... Args>
auto lognormal_cdf(const Args&... args) {
  return gemel::cdf<gemel::Lognormal>("lognormal_cdf", args...);
}

template <gemel::Flat... Args>
auto lognormal_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Lognormal>("lognormal_lcdf", args...);
}

template <gemel::Flat... Args>
auto lognormal_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Lognormal>("lognormal_lccdf", args...);
}

auto lognormal_rng(const gemel::Flat auto& mu, const gemel::Flat auto& sigma, auto& rng) {
  return gemel::draw<gemel::LognormalGenerator>("lognormal_rng", rng, mu, sigma);
}

}  // namespace stan::math
