// Stan's names for the exponential distribution.
#pragma once

#include <stan/math/formulas/distributions/exponential.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/exponential.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto exponential_lpdf(const Args&... args) {
  return gemel::log_density<gemel::Exponential, propto>("exponential_lpdf", args...);
}

template <gemel::Flat... Args>
auto exponential_cdf(const Args&... args) {
  return gemel::cdf<gemel::Exponential>("exponential_cdf", args...);
}

template <gemel::Flat... Args>
auto exponential_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Exponential>("exponential_lcdf", args...);
}

template <gemel::Flat... Args>
auto exponential_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Exponential>("exponential_lccdf", args...);
}

auto exponential_rng(const gemel::Flat auto& beta, auto& rng) {
  return gemel::draw<gemel::ExponentialGenerator>("exponential_rng", rng, beta);
}

}  // namespace stan::math
