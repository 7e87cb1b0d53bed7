// Generators that transform one uniform draw.
#pragma once

#include <stan/math/formulas/rules.hpp>

#include <boost/random/cauchy_distribution.hpp>
#include <boost/random/uniform_real_distribution.hpp>

namespace gemel {

struct UniformGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Lower bound parameter", finite}, Arg{"Upper bound parameter", finite, above<0>});

  static double draw(auto& rng, double alpha, double beta) {
    return boost::random::uniform_real_distribution<>(alpha, beta)(rng);
  }
};

struct CauchyGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Location parameter", finite}, Arg{"Scale parameter", positive_finite});

  static double draw(auto& rng, double mu, double sigma) {
    return boost::random::cauchy_distribution<>(mu, sigma)(rng);
  }
};

}  // namespace gemel
