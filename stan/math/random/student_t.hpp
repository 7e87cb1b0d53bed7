// The generator for Student's t distribution.
#pragma once

#include <stan/math/formulas/distributions/student_t.hpp>
#include <stan/math/random/beta.hpp>
#include <stan/math/random/normal.hpp>

namespace gemel {

struct StudentTGenerator {
  static constexpr auto arguments =
      bundle(get<1>(StudentT::arguments), get<2>(StudentT::arguments), get<3>(StudentT::arguments));

  static double draw(auto& rng, double nu, double mu, double sigma) {
    const double log_precision = log_gamma_variate(rng, 0.5 * nu) - log(0.5 * nu);
    return mu + NormalGenerator::draw(rng, 0, sigma) * exp(-0.5 * log_precision);
  }
};

}  // namespace gemel
