// Stan's names for the negative binomial family.
#pragma once

#include <stan/math/formulas/distributions/neg_binomial.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/neg_binomial.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto neg_binomial_lpmf(const Args&... args) {
  return gemel::log_density<gemel::NegBinomial, propto>("neg_binomial_lpmf", args...);
}

template <gemel::Flat... Args>
auto neg_binomial_cdf(const Args&... args) {
  return gemel::cdf<gemel::NegBinomial>("neg_binomial_cdf", args...);
}

template <gemel::Flat... Args>
auto neg_binomial_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::NegBinomial>("neg_binomial_lcdf", args...);
}

template <gemel::Flat... Args>
auto neg_binomial_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::NegBinomial>("neg_binomial_lccdf", args...);
}

template <auto propto = false, gemel::Flat... Args>
auto neg_binomial_2_lpmf(const Args&... args) {
  return gemel::log_density<gemel::NegBinomial2, propto>("neg_binomial_2_lpmf", args...);
}

template <gemel::Flat... Args>
auto neg_binomial_2_cdf(const Args&... args) {
  return gemel::cdf<gemel::NegBinomial2>("neg_binomial_2_cdf", args...);
}

template <gemel::Flat... Args>
auto neg_binomial_2_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::NegBinomial2>("neg_binomial_2_lcdf", args...);
}

template <gemel::Flat... Args>
auto neg_binomial_2_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::NegBinomial2>("neg_binomial_2_lccdf", args...);
}

template <auto propto = false, gemel::Flat... Args>
auto neg_binomial_2_log_lpmf(const Args&... args) {
  return gemel::log_density<gemel::NegBinomial2Log, propto>("neg_binomial_2_log_lpmf", args...);
}

auto neg_binomial_rng(const gemel::Flat auto& alpha, const gemel::Flat auto& beta, auto& rng) {
  return gemel::draw<gemel::NegBinomialGenerator>("neg_binomial_rng", rng, alpha, beta);
}

auto neg_binomial_2_rng(const gemel::Flat auto& mu, const gemel::Flat auto& phi, auto& rng) {
  return gemel::draw<gemel::NegBinomial2Generator>("neg_binomial_2_rng", rng, mu, phi);
}

auto neg_binomial_2_log_rng(const gemel::Flat auto& eta, const gemel::Flat auto& phi, auto& rng) {
  return gemel::draw<gemel::NegBinomial2LogGenerator>("neg_binomial_2_log_rng", rng, eta, phi);
}

}  // namespace stan::math
