// The generator for the Yule-Simon distribution.
#pragma once

#include <stan/math/formulas/distributions/yule_simon.hpp>
#include <stan/math/random/neg_binomial.hpp>

namespace gemel {

struct YuleSimonGenerator {
  static constexpr auto arguments = bundle(get<1>(YuleSimon::arguments));

  // The count is 1 more than a geometric one whose probability is Beta(alpha, 1).
  static int draw(auto& rng, double alpha) {
    return 1 + draw_gamma_poisson("yule_simon_rng", rng, 1,
                                  -BetaGenerator::draw_log_odds(rng, alpha, 1));
  }
};

}  // namespace gemel
