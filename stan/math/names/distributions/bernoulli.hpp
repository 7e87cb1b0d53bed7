// Stan's names for the Bernoulli family.
#pragma once

#include <stan/math/formulas/distributions/bernoulli.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/bernoulli.hpp>
#include <stan/math/random/draw.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto bernoulli_lpmf(const Args&... args) {
  return gemel::log_density<gemel::Bernoulli, propto>("bernoulli_lpmf", args...);
}

template <gemel::Flat... Args>
auto bernoulli_cdf(const Args&... args) {
  return gemel::cdf<gemel::Bernoulli>("bernoulli_cdf", args...);
}

template <gemel::Flat... Args>
auto bernoulli_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Bernoulli>("bernoulli_lcdf", args...);
}

template <gemel::Flat... Args>
auto bernoulli_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Bernoulli>("bernoulli_lccdf", args...);
}

auto bernoulli_rng(const gemel::Flat auto& theta, auto& rng) {
  return gemel::draw<gemel::BernoulliGenerator>("bernoulli_rng", rng, theta);
}

template <auto propto = false, gemel::Flat... Args>
auto bernoulli_logit_lpmf(const Args&... args) {
  return gemel::log_density<gemel::BernoulliLogit, propto>("bernoulli_logit_lpmf", args...);
}

auto bernoulli_logit_rng(const gemel::Flat auto& alpha, auto& rng) {
  return gemel::draw<gemel::BernoulliLogitGenerator>("bernoulli_logit_rng", rng, alpha);
}

}  // namespace stan::math
