// Stan's names for the beta-binomial distribution.
#pragma once

#include <stan/math/formulas/distributions/beta_binomial.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/beta_binomial.hpp>
#include <stan/math/random/draw.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto beta_binomial_lpmf(const Args&... args) {
  return gemel::log_density<gemel::BetaBinomial, propto>("beta_binomial_lpmf", args...);
}

template <gemel::Flat... Args>
auto beta_binomial_cdf(const Args&... args) {
  return gemel::cdf<gemel::BetaBinomial>("beta_binomial_cdf", args...);
}

template <gemel::Flat... Args>
auto beta_binomial_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::BetaBinomial>("beta_binomial_lcdf", args...);
}

template <gemel::Flat... Args>
auto beta_binomial_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::BetaBinomial>("beta_binomial_lccdf", args...);
}

auto beta_binomial_rng(const gemel::Flat auto& trials, const gemel::Flat auto& alpha,
                       const gemel::Flat auto& beta, auto& rng) {
  return gemel::draw<gemel::BetaBinomialGenerator>("beta_binomial_rng", rng, trials, alpha, beta);
}

}  // namespace stan::math
