// Stan's names for the skew normal distribution.
#pragma once

#include <stan/math/formulas/distributions/skew_normal.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/normal.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto skew_normal_lpdf(const Args&... args) {
  return gemel::log_density<gemel::SkewNormal, propto>("skew_normal_lpdf", args...);
}

template <gemel::Flat... Args>
auto skew_normal_cdf(const Args&... args) {
  return gemel::cdf<gemel::SkewNormal>("skew_normal_cdf", args...);
}

template <gemel::Flat... Args>
auto skew_normal_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::SkewNormal>("skew_normal_lcdf", args...);
}

template <gemel::Flat... Args>
auto skew_normal_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::SkewNormal>("skew_normal_lccdf", args...);
}

auto skew_normal_rng(const gemel::Flat auto& mu, const gemel::Flat auto& sigma,
                     const gemel::Flat auto& alpha, auto& rng) {
  return gemel::draw<gemel::SkewNormalGenerator>("skew_normal_rng", rng, mu, sigma, alpha);
}

}  // namespace stan::math
