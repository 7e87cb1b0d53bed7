// Stan's names for the beta negative binomial distribution.
#pragma once

#include <stan/math/formulas/distributions/beta_neg_binomial.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/beta_neg_binomial.hpp>
#include <stan/math/random/draw.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto beta_neg_binomial_lpmf(const Args&... args) {
  return gemel::log_density<gemel::BetaNegBinomial, propto>("beta_neg_binomial_lpmf", args...);
}

template <gemel::Flat... Args>
auto beta_neg_binomial_cdf(const Args&... args) {
  return gemel::cdf<gemel::BetaNegBinomial>("beta_neg_binomial_cdf", args...);
}

template <gemel::Flat... Args>
auto beta_neg_binomial_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::BetaNegBinomial>("beta_neg_binomial_lcdf", args...);
}

template <gemel::Flat... Args>
auto beta_neg_binomial_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::BetaNegBinomial>("beta_neg_binomial_lccdf", args...);
}

auto beta_neg_binomial_rng(const gemel::Flat auto& r, const gemel::Flat auto& alpha,
                           const gemel::Flat auto& beta, auto& rng) {
  return gemel::draw<gemel::BetaNegBinomialGenerator>("beta_neg_binomial_rng", rng, r, alpha, beta);
}

}  // namespace stan::math
