// Stan's names for the Bernoulli family.
#pragma once

#include <stan/math/formulas/distributions/bernoulli.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto bernoulli_lpmf(const Args&... args) {
  return gemel::log_density<gemel::Bernoulli, propto>("bernoulli_lpmf", args...);
}

template <auto propto = false, gemel::Flat... Args>
auto bernoulli_logit_lpmf(const Args&... args) {
  return gemel::log_density<gemel::BernoulliLogit, propto>("bernoulli_logit_lpmf", args...);
}

template <bool propto = false>
auto bernoulli_logit_glm_lpmf(const gemel::Flat auto& y, const gemel::Flat auto& x,
                              const gemel::Flat auto& alpha, const gemel::Flat auto& beta) {
  return gemel::glm_log_density<gemel::BernoulliLogit, 1, propto>("bernoulli_logit_glm_lpmf", x,
                                                                  alpha, beta, y);
}

}  // namespace stan::math
