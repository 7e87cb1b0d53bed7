// Stan's names for the logistic family.
#pragma once

#include <stan/math/formulas/distributions/logistic.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/exponential.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto logistic_lpdf(const Args&... args) {
  return gemel::log_density<gemel::Logistic, propto>("logistic_lpdf", args...);
}

template <gemel::Flat... Args>
auto logistic_cdf(const Args&... args) {
  return gemel::cdf<gemel::Logistic>("logistic_cdf", args...);
}

template <gemel::Flat... Args>
auto logistic_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Logistic>("logistic_lcdf", args...);
}

template <gemel::Flat... Args>
auto logistic_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Logistic>("logistic_lccdf", args...);
}

auto logistic_rng(const gemel::Flat auto& mu, const gemel::Flat auto& sigma, auto& rng) {
  return gemel::draw<gemel::LogisticGenerator>("logistic_rng", rng, mu, sigma);
}

template <auto propto = false, gemel::Flat... Args>
auto loglogistic_lpdf(const Args&... args) {
  return gemel::log_density<gemel::Loglogistic, propto>("loglogistic_lpdf", args...);
}

template <gemel::Flat... Args>
auto loglogistic_cdf(const Args&... args) {
  return gemel::cdf<gemel::Loglogistic>("loglogistic_cdf", args...);
}

auto loglogistic_rng(const gemel::Flat auto& alpha, const gemel::Flat auto& beta, auto& rng) {
  return gemel::draw<gemel::LoglogisticGenerator>("loglogistic_rng", rng, alpha, beta);
}

}  // namespace stan::math
