// Stan's names for the beta family.
#pragma once

#include <stan/math/formulas/distributions/beta.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/beta.hpp>
#include <stan/math/random/draw.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto beta_lpdf(const Args&... args) {
  return gemel::log_density<gemel::Beta, propto>("beta_lpdf", args...);
}

template <gemel::Flat... Args>
auto beta_cdf(const Args&... args) {
  return gemel::cdf<gemel::Beta>("beta_cdf", args...);
}

template <gemel::Flat... Args>
auto beta_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Beta>("beta_lcdf", args...);
}

template <gemel::Flat... Args>
auto beta_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Beta>("beta_lccdf", args...);
}

auto beta_rng(const gemel::Flat auto& alpha, const gemel::Flat auto& beta, auto& rng) {
  return gemel::draw<gemel::BetaGenerator>("beta_rng", rng, alpha, beta);
}

template <auto propto = false, gemel::Flat... Args>
auto beta_proportion_lpdf(const Args&... args) {
  return gemel::log_density<gemel::BetaProportion, propto>("beta_proportion_lpdf", args...);
}

template <gemel::Flat... Args>
auto beta_proportion_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::BetaProportion>("beta_proportion_lcdf", args...);
}

template <gemel::Flat... Args>
auto beta_proportion_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::BetaProportion>("beta_proportion_lccdf", args...);
}

auto beta_proportion_rng(const gemel::Flat auto& mu, const gemel::Flat auto& kappa, auto& rng) {
  return gemel::draw<gemel::BetaProportionGenerator>("beta_proportion_rng", rng, mu, kappa);
}

}  // namespace stan::math
