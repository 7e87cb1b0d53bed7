// Stan's names for the binomial family.
#pragma once

#include <stan/math/formulas/distributions/binomial.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/binomial.hpp>
#include <stan/math/random/draw.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto binomial_lpmf(const Args&... args) {
  return gemel::log_density<gemel::Binomial, propto>("binomial_lpmf", args...);
}

template <gemel::Flat... Args>
auto binomial_cdf(const Args&... args) {
  return gemel::cdf<gemel::Binomial>("binomial_cdf", args...);
}

template <gemel::Flat... Args>
auto binomial_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Binomial>("binomial_lcdf", args...);
}

template <gemel::Flat... Args>
auto binomial_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Binomial>("binomial_lccdf", args...);
}

auto binomial_rng(const gemel::Flat auto& trials, const gemel::Flat auto& theta, auto& rng) {
  return gemel::draw<gemel::BinomialGenerator>("binomial_rng", rng, trials, theta);
}

template <auto propto = false, gemel::Flat... Args>
auto binomial_logit_lpmf(const Args&... args) {
  return gemel::log_density<gemel::BinomialLogit, propto>("binomial_logit_lpmf", args...);
}

}  // namespace stan::math
