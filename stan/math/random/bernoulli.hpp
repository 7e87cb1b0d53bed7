// Generators for the Bernoulli family.
#pragma once

#include <stan/math/formulas/functions/log_exp.hpp>

#include <boost/random/bernoulli_distribution.hpp>

namespace gemel {

struct BernoulliGenerator {
  static constexpr auto arguments = bundle(Arg{"Probability parameter", probability});

  static int draw(auto& rng, double theta) {
    return boost::random::bernoulli_distribution<>(theta)(rng) ? 1 : 0;
  }
};

struct BernoulliLogitGenerator {
  static constexpr auto arguments = bundle(Arg{"Logit transformed probability parameter", not_nan});

  static int draw(auto& rng, double alpha) {
    return BernoulliGenerator::draw(rng, inv_logit(alpha));
  }
};

}  // namespace gemel
