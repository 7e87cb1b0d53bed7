// Stan's names for the discrete uniform distribution.
#pragma once

#include <stan/math/formulas/distributions/discrete_range.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/discrete_range.hpp>
#include <stan/math/random/draw.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto discrete_range_lpmf(const Args&... args) {
  return gemel::log_density<gemel::DiscreteRange, propto>("discrete_range_lpmf", args...);
}

template <gemel::Flat... Args>
auto discrete_range_cdf(const Args&... args) {
  return gemel::cdf<gemel::DiscreteRange>("discrete_range_cdf", args...);
}

template <gemel::Flat... Args>
auto discrete_range_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::DiscreteRange>("discrete_range_lcdf", args...);
}

template <gemel::Flat... Args>
auto discrete_range_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::DiscreteRange>("discrete_range_lccdf", args...);
}

auto discrete_range_rng(const gemel::Flat auto& lower, const gemel::Flat auto& upper, auto& rng) {
  return gemel::draw<gemel::DiscreteRangeGenerator>("discrete_range_rng", rng, lower, upper);
}

}  // namespace stan::math
