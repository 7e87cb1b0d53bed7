// The generator for the beta-binomial distribution.
#pragma once

#include <stan/math/formulas/distributions/beta_binomial.hpp>
#include <stan/math/random/beta.hpp>
#include <stan/math/random/binomial.hpp>

namespace gemel {

struct BetaBinomialGenerator {
  static constexpr auto arguments =
      bundle(get<1>(BetaBinomial::arguments), get<2>(BetaBinomial::arguments),
             get<3>(BetaBinomial::arguments));

  static int draw(auto& rng, double trials, double a, double b) {
    return BinomialGenerator::draw(rng, trials, BetaGenerator::draw(rng, a, b));
  }
};

}  // namespace gemel
