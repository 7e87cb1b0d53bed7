// Stan's names for the double exponential family.
#pragma once

#include <stan/math/formulas/distributions/double_exponential.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/exponential.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto double_exponential_lpdf(const Args&... args) {
  return gemel::log_density<gemel::DoubleExponential, propto>("double_exponential_lpdf", args...);
}

template <gemel::Flat... Args>
auto double_exponential_cdf(const Args&... args) {
  return gemel::cdf<gemel::DoubleExponential>("double_exponential_cdf", args...);
}

template <gemel::Flat... Args>
auto double_exponential_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::DoubleExponential>("double_exponential_lcdf", args...);
}

template <gemel::Flat... Args>
auto double_exponential_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::DoubleExponential>("double_exponential_lccdf", args...);
}

auto double_exponential_rng(const gemel::Flat auto& mu, const gemel::Flat auto& sigma, auto& rng) {
  return gemel::draw<gemel::DoubleExponentialGenerator>("double_exponential_rng", rng, mu, sigma);
}

template <auto propto = false, gemel::Flat... Args>
auto skew_double_exponential_lpdf(const Args&... args) {
  return gemel::log_density<gemel::SkewDoubleExponential, propto>("skew_double_exponential_lpdf",
                                                                  args...);
}

template <gemel::Flat... Args>
auto skew_double_exponential_cdf(const Args&... args) {
  return gemel::cdf<gemel::SkewDoubleExponential>("skew_double_exponential_cdf", args...);
}

template <gemel::Flat... Args>
auto skew_double_exponential_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::SkewDoubleExponential>("skew_double_exponential_lcdf", args...);
}

template <gemel::Flat... Args>
auto skew_double_exponential_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::SkewDoubleExponential>("skew_double_exponential_lccdf", args...);
}

auto skew_double_exponential_rng(const gemel::Flat auto& mu, const gemel::Flat auto& sigma,
                                 const gemel::Flat auto& tau, auto& rng) {
  return gemel::draw<gemel::SkewDoubleExponentialGenerator>("skew_double_exponential_rng", rng, mu,
                                                            sigma, tau);
}

}  // namespace stan::math
