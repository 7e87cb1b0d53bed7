// The generator for the von Mises distribution.
#pragma once

#include <stan/math/formulas/rules.hpp>

#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <cmath>

namespace gemel {

struct VonMisesGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Location parameter", finite}, Arg{"Scale parameter", nonnegative_finite});

  // Rejection from a uniform, or from the normal that |sin(t / 2)| >= |t| / pi gives as a bound.
  // Either accepts more than 4 proposals in 10.
  static double draw(auto& rng, double mu, double kappa) {
    boost::random::uniform_01<> uniform;
    for (;;) {
      const double z = kappa < 1 ? 0 : boost::random::normal_distribution<>()(rng);
      const double t = pi * (kappa < 1 ? 2 * uniform(rng) - 1 : 0.5 * z / std::sqrt(kappa));
      const double sine = std::sin(0.5 * t);
      if (std::abs(t) <= pi && uniform(rng) < std::exp(0.5 * z * z - 2 * sine * sine * kappa)) {
        const double centre = std::fmod(mu, 2 * pi);
        return (centre < 0 ? centre + 2 * pi : centre) + t;
      }
    }
  }
};

}  // namespace gemel
