// The generator for the uniform distribution on a range of integers.
#pragma once

#include <stan/math/formulas/rules.hpp>

#include <boost/random/uniform_int_distribution.hpp>

namespace gemel {

struct DiscreteRangeGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Lower bound parameter", finite}, Arg{"Upper bound parameter", at_least<0>});

  static int draw(auto& rng, double lower, double upper) {
    return boost::random::uniform_int_distribution<>(static_cast<int>(lower),
                                                     static_cast<int>(upper))(rng);
  }
};

}  // namespace gemel
