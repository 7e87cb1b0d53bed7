// Generators for the negative binomial family.
#pragma once

#include <stan/math/formulas/distributions/neg_binomial.hpp>
#include <stan/math/random/beta.hpp>
#include <stan/math/random/poisson.hpp>

namespace gemel {

// A Poisson count whose rate is a gamma variate.
int draw_gamma_poisson(const char* function, auto& rng, double shape, double log_scale) {
  const double rate = exp(log_gamma_variate(rng, shape) + log_scale);
  constexpr auto limit = get<1>(get<0>(PoissonGenerator::arguments).rules);
  if (!limit.test(rate)) {
    reject_value(function, "The Poisson rate that was drawn", {}, rate, limit.wording);
  }
  return PoissonGenerator::draw(rng, rate);
}

struct NegBinomialGenerator {
  static constexpr auto arguments =
      bundle(get<1>(NegBinomial::arguments), get<2>(NegBinomial::arguments));

  static int draw(auto& rng, double alpha, double beta) {
    return draw_gamma_poisson("neg_binomial_rng", rng, alpha, -log(beta));
  }
};

struct NegBinomial2Generator {
  static constexpr auto arguments =
      bundle(get<1>(NegBinomial2::arguments), get<2>(NegBinomial2::arguments));

  static int draw(auto& rng, double mu, double phi) {
    return draw_gamma_poisson("neg_binomial_2_rng", rng, phi, log(mu) - log(phi));
  }
};

struct NegBinomial2LogGenerator {
  static constexpr auto arguments =
      bundle(get<1>(NegBinomial2Log::arguments), get<2>(NegBinomial2Log::arguments));

  static int draw(auto& rng, double eta, double phi) {
    return draw_gamma_poisson("neg_binomial_2_log_rng", rng, phi, eta - log(phi));
  }
};

}  // namespace gemel
