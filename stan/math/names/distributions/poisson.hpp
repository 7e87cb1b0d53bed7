// Stan's names for the Poisson family.
#pragma once

#include <stan/math/formulas/distributions/poisson.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/poisson.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto poisson_lpmf(const Args&... args) {
  return gemel::log_density<gemel::Poisson, propto>("poisson_lpmf", args...);
}

template <gemel::Flat... Args>
auto poisson_cdf(const Args&... args) {
  return gemel::cdf<gemel::Poisson>("poisson_cdf", args...);
}

template <gemel::Flat... Args>
auto poisson_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Poisson>("poisson_lcdf", args...);
}

template <gemel::Flat... Args>
auto poisson_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Poisson>("poisson_lccdf", args...);
}

auto poisson_rng(const gemel::Flat auto& lambda, auto& rng) {
  return gemel::draw<gemel::PoissonGenerator>("poisson_rng", rng, lambda);
}

template <auto propto = false, gemel::Flat... Args>
auto poisson_log_lpmf(const Args&... args) {
  return gemel::log_density<gemel::PoissonLog, propto>("poisson_log_lpmf", args...);
}

auto poisson_log_rng(const gemel::Flat auto& alpha, auto& rng) {
  return gemel::draw<gemel::PoissonLogGenerator>("poisson_log_rng", rng, alpha);
}

}  // namespace stan::math
