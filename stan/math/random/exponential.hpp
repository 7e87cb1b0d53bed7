// Generators that transform standard exponential draws.
#pragma once

#include <stan/math/formulas/rules.hpp>

#include <boost/random/exponential_distribution.hpp>

#include <cmath>

namespace gemel {

double unit_exponential_draw(auto& rng) { return boost::random::exponential_distribution<>()(rng); }

struct ExponentialGenerator {
  static constexpr auto arguments = bundle(Arg{"Inverse scale parameter", positive_finite});

  static double draw(auto& rng, double beta) { return unit_exponential_draw(rng) / beta; }
};

struct DoubleExponentialGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Location parameter", finite}, Arg{"Scale parameter", positive_finite});

  static double draw(auto& rng, double mu, double sigma) {
    const double first = unit_exponential_draw(rng);
    return mu + sigma * (first - unit_exponential_draw(rng));
  }
};

struct SkewDoubleExponentialGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Location parameter", finite}, Arg{"Scale parameter", positive_finite},
             Arg{"Skewness parameter", probability});

  static double draw(auto& rng, double mu, double sigma, double tau) {
    const double first = unit_exponential_draw(rng);
    return mu + 0.5 * sigma * (first / tau - unit_exponential_draw(rng) / (1 - tau));
  }
};

struct LogisticGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Location parameter", finite}, Arg{"Scale parameter", positive_finite});

  static double draw(auto& rng, double mu, double sigma) {
    const double first = unit_exponential_draw(rng);
    return mu + sigma * std::log(first / unit_exponential_draw(rng));
  }
};

struct LoglogisticGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Scale parameter", positive_finite}, Arg{"Shape parameter", positive_finite});

  static double draw(auto& rng, double alpha, double beta) {
    const double first = unit_exponential_draw(rng);
    return alpha * std::pow(first / unit_exponential_draw(rng), 1 / beta);
  }
};

struct GumbelGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Location parameter", finite}, Arg{"Scale parameter", positive_finite});

  static double draw(auto& rng, double mu, double beta) {
    return mu - beta * std::log(unit_exponential_draw(rng));
  }
};

struct WeibullGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Shape parameter", positive_finite}, Arg{"Scale parameter", positive_finite});

  static double draw(auto& rng, double alpha, double sigma) {
    return sigma * std::pow(unit_exponential_draw(rng), 1 / alpha);
  }
};

struct FrechetGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Shape parameter", positive_finite}, Arg{"Scale parameter", positive_finite});

  static double draw(auto& rng, double alpha, double sigma) {
    return sigma * std::pow(unit_exponential_draw(rng), -1 / alpha);
  }
};

struct RayleighGenerator {
  static constexpr auto arguments = bundle(Arg{"Scale parameter", positive_finite});

  static double draw(auto& rng, double sigma) {
    return sigma * std::sqrt(2 * unit_exponential_draw(rng));
  }
};

struct ParetoGenerator {
  static constexpr auto arguments =
      bundle(Arg{"Scale parameter", positive_finite}, Arg{"Shape parameter", positive_finite});

  static double draw(auto& rng, double y_min, double alpha) {
    return y_min * std::exp(unit_exponential_draw(rng) / alpha);
  }
};

struct ParetoType2Generator {
  static constexpr auto arguments =
      bundle(Arg{"Location parameter", finite}, Arg{"Scale parameter", positive_finite},
             Arg{"Shape parameter", positive_finite});

  static double draw(auto& rng, double mu, double lambda, double alpha) {
    return mu + lambda * std::expm1(unit_exponential_draw(rng) / alpha);
  }
};

}  // namespace gemel
