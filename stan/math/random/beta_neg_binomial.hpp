// The generator for the beta negative binomial distribution.
#pragma once

#include <stan/math/formulas/distributions/beta_neg_binomial.hpp>
#include <stan/math/random/neg_binomial.hpp>

namespace gemel {

struct BetaNegBinomialGenerator {
  static constexpr auto arguments =
      bundle(get<1>(BetaNegBinomial::arguments), get<2>(BetaNegBinomial::arguments),
             get<3>(BetaNegBinomial::arguments));

  static int draw(auto& rng, double r, double a, double b) {
    return draw_gamma_poisson("beta_neg_binomial_rng", rng, r,
                              -BetaGenerator::draw_log_odds(rng, a, b));
  }
};

}  // namespace gemel
