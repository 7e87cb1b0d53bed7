// Stan's names for the continuous uniform distribution.
#pragma once

#include <stan/math/formulas/distributions/uniform.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/uniform.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto uniform_lpdf(const Args&... args) {
  return gemel::log_density<gemel::Uniform, propto>("uniform_lpdf", args...);
}

template <gemel::Flat... Args>
auto uniform_cdf(const Args&... args) {
  return gemel::cdf<gemel::Uniform>("uniform_cdf", args...);
}

template <gemel::Flat... Args>
auto uniform_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Uniform>("uniform_lcdf", args...);
}

template <gemel::Flat... Args>
auto uniform_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Uniform>("uniform_lccdf", args...);
}

auto uniform_rng(const gemel::Flat auto& alpha, const gemel::Flat auto& beta, auto& rng) {
  return gemel::draw<gemel::UniformGenerator>("uniform_rng", rng, alpha, beta);
}

}  // namespace stan::math
