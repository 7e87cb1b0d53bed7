// Generators for the Poisson family.
#pragma once

#include <stan/math/formulas/rules.hpp>

#include <boost/random/poisson_distribution.hpp>
#include <cmath>

namespace gemel {

// The bound on the rate keeps every draw within an int.
struct PoissonGenerator {
  static constexpr auto arguments = bundle(Arg{
      "Rate parameter", nonnegative, Rule{"less than 2^30", [](auto x) { return x < 0x1p30; }}});

  static int draw(auto& rng, double lambda) {
    return lambda == 0 ? 0 : boost::random::poisson_distribution<>(lambda)(rng);
  }
};

struct PoissonLogGenerator {
  static constexpr auto arguments = bundle(Arg{
      "Log rate parameter", Rule{"less than 30 log(2)", [](auto x) { return x < 30 * log_two; }}});

  static int draw(auto& rng, double alpha) { return PoissonGenerator::draw(rng, std::exp(alpha)); }
};

}  // namespace gemel
