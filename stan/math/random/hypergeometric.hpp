// The generator for the hypergeometric distribution.
#pragma once

#include <stan/math/formulas/distributions/hypergeometric.hpp>

#include <algorithm>
#include <boost/random/uniform_01.hpp>

namespace gemel {

struct HypergeometricGenerator {
  static constexpr auto arguments =
      bundle(hypergeometric_draws<1>, get<2>(Hypergeometric::arguments),
             get<3>(Hypergeometric::arguments));

  // Inversion, walking out from the mode: a few standard deviations of steps.
  static int draw(auto& rng, double draws, double a, double b) {
    const auto growth = [&](double n) {
      return (a - n) * (draws - n) / ((n + 1) * (b - draws + n + 1));
    };
    const double mode =
        std::clamp(floor((draws + 1) * (a + 1) / (a + b + 2)), draws - b, std::min(a, draws));
    double low = mode;
    double high = mode;
    double low_mass = exp(get<0>(DensityElement<Hypergeometric>::at<Use{}>(mode, draws, a, b)));
    double high_mass = low_mass;
    double left = boost::random::uniform_01<>()(rng) - low_mass;
    while (left >= 0 && low_mass + high_mass > epsilon * epsilon) {
      high_mass *= growth(high++);
      left -= high_mass;
      if (left < 0) {
        return static_cast<int>(high);
      }
      low_mass /= growth(--low);
      left -= low_mass;
    }
    return static_cast<int>(left < 0 ? low : mode);
  }
};

}  // namespace gemel
