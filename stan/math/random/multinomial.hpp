// The generator for counts of categories with given weights.
#pragma once

#include <stan/math/random/binomial.hpp>
#include <stan/math/tape/span.hpp>

#include <numeric>
#include <vector>

namespace gemel {

// From the last category down, each takes a binomial share of the trials that are left.
std::vector<int> draw_counts(auto& rng, Span<double> weights, int trials) {
  std::vector<double> up_to(weights.size());
  std::partial_sum(weights.data, weights.data + weights.size(), up_to.begin());
  std::vector<int> counts(weights.size());
  for (Index k = weights.size() - 1; k >= 0 && trials > 0; --k) {
    const double share = weights[k] / up_to[k];
    counts[k] = share == 1 ? trials : BinomialGenerator::draw(rng, trials, share);
    trials -= counts[k];
  }
  return counts;
}

}  // namespace gemel
