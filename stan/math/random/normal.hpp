// Generators for the normal family.
#pragma once

#include <stan/math/formulas/rules.hpp>
#include <stan/math/random/exponential.hpp>

#include <boost/random/normal_distribution.hpp>

#include <cmath>

namespace gemel {

struct NormalGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Location parameter", finite}, Arg{"Scale parameter", positive_finite});

  static double draw(auto& rng, double mu, double sigma) {
    return boost::random::normal_distribution<>(mu, sigma)(rng);
  }
};

struct LognormalGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Location parameter", finite}, Arg{"Scale parameter", positive_finite});

  static double draw(auto& rng, double mu, double sigma) {
    return std::exp(NormalGenerator::draw(rng, mu, sigma));
  }
};

struct ExpModNormalGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Location parameter", finite}, Arg{"Scale parameter", positive_finite},
             Arg{"Inv_scale parameter", positive_finite});

  static double draw(auto& rng, double mu, double sigma, double lambda) {
    const double normal = NormalGenerator::draw(rng, mu, sigma);
    return normal + unit_exponential_draw(rng) / lambda;
  }
};

struct SkewNormalGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Location parameter", finite}, Arg{"Scale parameter", positive_finite},
             Arg{"Shape parameter", finite});

  static double draw(auto& rng, double mu, double sigma, double alpha) {
    const double folded = std::abs(NormalGenerator::draw(rng, 0, 1));
    const double norm = std::hypot(1.0, alpha);
    return mu + sigma * (alpha / norm * folded + NormalGenerator::draw(rng, 0, 1) / norm);
  }
};

}  // namespace gemel
