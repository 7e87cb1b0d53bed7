// Stan's names for the exponentially modified normal distribution.
#pragma once

#include <stan/math/formulas/distributions/exp_mod_normal.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/normal.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto exp_mod_normal_lpdf(const Args&... args) {
  return gemel::log_density<gemel::ExpModNormal, propto>("exp_mod_normal_lpdf", args...);
}

template <gemel::Flat... Args>
auto exp_mod_normal_cdf(const Args&... args) {
  return gemel::cdf<gemel::ExpModNormal>("exp_mod_normal_cdf", args...);
}

template <gemel::Flat... Args>
auto exp_mod_normal_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::ExpModNormal>("exp_mod_normal_lcdf", args...);
}

template <gemel::Flat... Args>
auto exp_mod_normal_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::ExpModNormal>("exp_mod_normal_lccdf", args...);
}

auto exp_mod_normal_rng(const gemel::Flat auto& mu, const gemel::Flat auto& sigma,
                        const gemel::Flat auto& lambda, auto& rng) {
  return gemel::draw<gemel::ExpModNormalGenerator>("exp_mod_normal_rng", rng, mu, sigma, lambda);
}

}  // namespace stan::math
