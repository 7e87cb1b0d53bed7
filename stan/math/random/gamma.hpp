// Generators for the gamma and chi-square families.
#pragma once

#include <stan/math/formulas/rules.hpp>

#include <boost/random/gamma_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <cmath>

namespace gemel {

// Boost's acceptance test loses about `shape` ulps. Past 1e9, Wilson and Hilferty's cube of a
// normal variate is closer: its cdf is off by less than 1 / shape.
double draw_standard_gamma(auto& rng, double shape) {
  if (shape < 1e9) {
    return boost::random::gamma_distribution<>(shape)(rng);
  }
  const double variance = 1 / shape / 9;
  const double root = boost::random::normal_distribution<>(1 - variance, std::sqrt(variance))(rng);
  return shape * root * root * root;
}

struct GammaGenerator {
  static constexpr auto arguments = bundle(Arg{"Shape parameter", positive_finite},
                                           Arg{"Inverse scale parameter", positive_finite});

  static double draw(auto& rng, double alpha, double beta) {
    return draw_standard_gamma(rng, alpha) / beta;
  }
};

struct InvGammaGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Shape parameter", positive_finite}, Arg{"Scale parameter", positive_finite});

  static double draw(auto& rng, double alpha, double beta) {
    return beta / draw_standard_gamma(rng, alpha);
  }
};

struct ChiSquareGenerator {
  static constexpr auto arguments = bundle(Arg{"Degrees of freedom parameter", positive_finite});

  static double draw(auto& rng, double nu) { return 2 * draw_standard_gamma(rng, 0.5 * nu); }
};

struct InvChiSquareGenerator : ChiSquareGenerator {
  static double draw(auto& rng, double nu) { return 1 / ChiSquareGenerator::draw(rng, nu); }
};

struct ScaledInvChiSquareGenerator {
  static constexpr auto arguments =
      bundle(get<0>(ChiSquareGenerator::arguments), Arg{"Scale parameter", positive_finite});

  static double draw(auto& rng, double nu, double s) {
    return nu / ChiSquareGenerator::draw(rng, nu) * s * s;
  }
};

}  // namespace gemel
