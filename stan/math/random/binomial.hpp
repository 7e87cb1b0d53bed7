// The generator for the binomial distribution.
#pragma once

#include <stan/math/formulas/distributions/binomial.hpp>

#include <boost/random/binomial_distribution.hpp>
#include <cstdint>

namespace gemel {

struct BinomialGenerator {
  static constexpr auto arguments =
      bundle(get<1>(Binomial::arguments), get<2>(Binomial::arguments));

  // Boost adds 1 to the number of trials, which could overflow an int.
  static int draw(auto& rng, double trials, double theta) {
    using Wide = boost::random::binomial_distribution<std::int64_t>;
    return static_cast<int>(Wide(static_cast<std::int64_t>(trials), theta)(rng));
  }
};

}  // namespace gemel
