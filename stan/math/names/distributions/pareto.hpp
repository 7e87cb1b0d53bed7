// Stan's names for the Pareto distributions.
#pragma once

#include <stan/math/formulas/distributions/pareto.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/exponential.hpp>

namespace gemel {

// Where a cdf is nearly linear, its curvature cancels in exp(lcdf). One element's need not.
template <class D, Flat... Args>
auto cdf_by_survival(const char* function, const Args&... args) {
  if constexpr ((Real<Args> && ...)) {
    return elementwise<OneMinusExp>(function, log_ccdf<D>(function, args...));
  } else {
    return cdf<D>(function, args...);
  }
}

}  // namespace gemel

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto pareto_lpdf(const Args&... args) {
  return gemel::log_density<gemel::Pareto, propto>("pareto_lpdf", args...);
}

template <gemel::Flat... Args>
auto pareto_cdf(const Args&... args) {
  return gemel::cdf_by_survival<gemel::Pareto>("pareto_cdf", args...);
}

template <gemel::Flat... Args>
auto pareto_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Pareto>("pareto_lcdf", args...);
}

template <gemel::Flat... Args>
auto pareto_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Pareto>("pareto_lccdf", args...);
}

auto pareto_rng(const gemel::Flat auto& y_min, const gemel::Flat auto& alpha, auto& rng) {
  return gemel::draw<gemel::ParetoGenerator>("pareto_rng", rng, y_min, alpha);
}

template <auto propto = false, gemel::Flat... Args>
auto pareto_type_2_lpdf(const Args&... args) {
  return gemel::log_density<gemel::ParetoType2, propto>("pareto_type_2_lpdf", args...);
}

template <gemel::Flat... Args>
auto pareto_type_2_cdf(const Args&... args) {
  return gemel::cdf_by_survival<gemel::ParetoType2>("pareto_type_2_cdf", args...);
}

template <gemel::Flat... Args>
auto pareto_type_2_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::ParetoType2>("pareto_type_2_lcdf", args...);
}

template <gemel::Flat... Args>
auto pareto_type_2_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::ParetoType2>("pareto_type_2_lccdf", args...);
}

auto pareto_type_2_rng(const gemel::Flat auto& mu, const gemel::Flat auto& lambda,
                       const gemel::Flat auto& alpha, auto& rng) {
  return gemel::draw<gemel::ParetoType2Generator>("pareto_type_2_rng", rng, mu, lambda, alpha);
}

}  // namespace stan::math
