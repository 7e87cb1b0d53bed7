// Generators for the beta family.
#pragma once

#include <stan/math/formulas/distributions/beta.hpp>
#include <stan/math/random/exponential.hpp>
#include <stan/math/random/gamma.hpp>

namespace gemel {

// The log of a gamma variate. For a small shape the variate itself underflows, so it is taken as
// G(shape + 1) U^(1 / shape).
double log_gamma_variate(auto& rng, double shape) {
  const double raised = shape < 1 ? shape + 1 : shape;
  const double log_raised = log(draw_standard_gamma(rng, raised));
  return shape < 1 ? log_raised - unit_exponential_draw(rng) / shape : log_raised;
}

struct BetaGenerator {
  static constexpr auto arguments = bundle(get<1>(Beta::arguments), get<2>(Beta::arguments));

  static double draw_log_odds(auto& rng, double a, double b) {
    const double first = log_gamma_variate(rng, a);
    const double second = log_gamma_variate(rng, b);
    if (first == -inf && second == -inf) {
      // Shapes this small leave all of the mass at the two ends.
      return unit_exponential_draw(rng) * (b / a) < unit_exponential_draw(rng) ? inf : -inf;
    }
    return first - second;
  }

  static double draw(auto& rng, double a, double b) { return inv_logit(draw_log_odds(rng, a, b)); }
};

struct BetaProportionGenerator {
  static constexpr auto arguments =
      bundle(get<1>(BetaProportion::arguments), get<2>(BetaProportion::arguments));

  static double draw(auto& rng, double mu, double kappa) {
    return BetaGenerator::draw(rng, mu * kappa, (1 - mu) * kappa);
  }
};

}  // namespace gemel
