// Generators for the normal family.
#pragma once

#include <stan/math/formulas/rules.hpp>

#include <boost/random/normal_distribution.hpp>

namespace gemel {

struct NormalGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Location parameter", finite}, Arg{"Scale parameter", positive_finite});

  static double draw(auto& rng, double mu, double sigma) {
    return boost::random::normal_distribution<>(mu, sigma)(rng);
  }
};

}  // namespace gemel
