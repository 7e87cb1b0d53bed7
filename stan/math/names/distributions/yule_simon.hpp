// Stan's names for the Yule-Simon distribution.
#pragma once

#include <stan/math/formulas/distributions/yule_simon.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/yule_simon.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto yule_simon_lpmf(const Args&... args) {
  return gemel::log_density<gemel::YuleSimon, propto>("yule_simon_lpmf", args...);
}

template <gemel::Flat... Args>
auto yule_simon_cdf(const Args&... args) {
  return gemel::cdf<gemel::YuleSimon>("yule_simon_cdf", args...);
}

template <gemel::Flat... Args>
auto yule_simon_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::YuleSimon>("yule_simon_lcdf", args...);
}

template <gemel::Flat... Args>
auto yule_simon_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::YuleSimon>("yule_simon_lccdf", args...);
}

auto yule_simon_rng(const gemel::Flat auto& alpha, auto& rng) {
  return gemel::draw<gemel::YuleSimonGenerator>("yule_simon_rng", rng, alpha);
}

}  // namespace stan::math
