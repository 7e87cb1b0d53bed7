// Stan's names for generalised linear models.
#pragma once

#include <stan/math/formulas/distributions/bernoulli.hpp>
#include <stan/math/formulas/distributions/binomial.hpp>
#include <stan/math/formulas/distributions/neg_binomial_glm.hpp>
#include <stan/math/formulas/distributions/normal.hpp>
#include <stan/math/formulas/distributions/poisson.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/bernoulli.hpp>
#include <stan/math/random/draw.hpp>

namespace stan::math {

template <bool propto = false>
auto normal_id_glm_lpdf(const gemel::Flat auto& y, const gemel::Flat auto& x,
                        const gemel::Flat auto& alpha, const gemel::Flat auto& beta,
                        const gemel::Flat auto& sigma) {
  return gemel::glm_log_density<gemel::Normal, 1, propto>("normal_id_glm_lpdf", x, alpha, beta, y,
                                                          sigma);
}

template <bool propto = false>
auto bernoulli_logit_glm_lpmf(const gemel::Flat auto& y, const gemel::Flat auto& x,
                              const gemel::Flat auto& alpha, const gemel::Flat auto& beta) {
  return gemel::glm_log_density<gemel::BernoulliLogit, 1, propto>("bernoulli_logit_glm_lpmf", x,
                                                                  alpha, beta, y);
}

template <gemel::MatrixLike X>
std::vector<int> bernoulli_logit_glm_rng(const X& x, const gemel::Container auto& alpha,
                                         const gemel::Container auto& beta, auto& rng) {
  const char* const function = "bernoulli_logit_glm_rng";
  gemel::check_glm(function, x, alpha, beta);
  const auto predictor =
      gemel::elementwise<gemel::Add>(function, gemel::host::product(function, x, beta), alpha);
  gemel::check_rule(function, gemel::glm_predictor_name, gemel::finite, predictor);
  return gemel::draw<gemel::BernoulliLogitGenerator>(function, rng, predictor);
}

template <bool propto = false>
auto poisson_log_glm_lpmf(const gemel::Flat auto& y, const gemel::Flat auto& x,
                          const gemel::Flat auto& alpha, const gemel::Flat auto& beta) {
  return gemel::glm_log_density<gemel::PoissonLog, 1, propto>("poisson_log_glm_lpmf", x, alpha,
                                                              beta, y);
}

template <bool propto = false>
auto neg_binomial_2_log_glm_lpmf(const gemel::Flat auto& y, const gemel::Flat auto& x,
                                 const gemel::Flat auto& alpha, const gemel::Flat auto& beta,
                                 const gemel::Flat auto& phi) {
  return gemel::glm_log_density<gemel::NegBinomial2LogGlm, 1, propto>("neg_binomial_2_log_glm_lpmf",
                                                                      x, alpha, beta, y, phi);
}

template <bool propto = false>
auto binomial_logit_glm_lpmf(const gemel::Flat auto& n, const gemel::Flat auto& trials,
                             const gemel::Flat auto& x, const gemel::Flat auto& alpha,
                             const gemel::Flat auto& beta) {
  return gemel::glm_log_density<gemel::BinomialLogit, 2, propto>("binomial_logit_glm_lpmf", x,
                                                                 alpha, beta, n, trials);
}

}  // namespace stan::math
