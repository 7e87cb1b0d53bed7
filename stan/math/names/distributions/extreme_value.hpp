// Stan's names for the extreme value distributions.
#pragma once

#include <stan/math/formulas/distributions/extreme_value.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/exponential.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto gumbel_lpdf(const Args&... args) {
  return gemel::log_density<gemel::Gumbel, propto>("gumbel_lpdf", args...);
}

template <gemel::Flat... Args>
auto gumbel_cdf(const Args&... args) {
  return gemel::cdf<gemel::Gumbel>("gumbel_cdf", args...);
}

template <gemel::Flat... Args>
auto gumbel_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Gumbel>("gumbel_lcdf", args...);
}

template <gemel::Flat... Args>
auto gumbel_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Gumbel>("gumbel_lccdf", args...);
}

auto gumbel_rng(const gemel::Flat auto& mu, const gemel::Flat auto& beta, auto& rng) {
  return gemel::draw<gemel::GumbelGenerator>("gumbel_rng", rng, mu, beta);
}

template <auto propto = false, gemel::Flat... Args>
auto weibull_lpdf(const Args&... args) {
  return gemel::log_density<gemel::Weibull, propto>("weibull_lpdf", args...);
}

template <gemel::Flat... Args>
auto weibull_cdf(const Args&... args) {
  return gemel::cdf<gemel::Weibull>("weibull_cdf", args...);
}

template <gemel::Flat... Args>
auto weibull_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Weibull>("weibull_lcdf", args...);
}

template <gemel::Flat... Args>
auto weibull_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Weibull>("weibull_lccdf", args...);
}

auto weibull_rng(const gemel::Flat auto& alpha, const gemel::Flat auto& sigma, auto& rng) {
  return gemel::draw<gemel::WeibullGenerator>("weibull_rng", rng, alpha, sigma);
}

template <auto propto = false, gemel::Flat... Args>
auto frechet_lpdf(const Args&... args) {
  return gemel::log_density<gemel::Frechet, propto>("frechet_lpdf", args...);
}

template <gemel::Flat... Args>
auto frechet_cdf(const Args&... args) {
  return gemel::cdf<gemel::Frechet>("frechet_cdf", args...);
}

template <gemel::Flat... Args>
auto frechet_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Frechet>("frechet_lcdf", args...);
}

template <gemel::Flat... Args>
auto frechet_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Frechet>("frechet_lccdf", args...);
}

auto frechet_rng(const gemel::Flat auto& alpha, const gemel::Flat auto& sigma, auto& rng) {
  return gemel::draw<gemel::FrechetGenerator>("frechet_rng", rng, alpha, sigma);
}

}  // namespace stan::math
