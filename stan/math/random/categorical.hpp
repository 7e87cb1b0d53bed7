// Generators for categories with given weights.
#pragma once

#include <stan/math/tape/span.hpp>

#include <boost/random/uniform_01.hpp>

#include <numeric>

namespace gemel {

// Counts from 1. Rounding never selects a category of weight 0.
int draw_category(auto& rng, Span<double> weights) {
  const double total = std::accumulate(weights.data, weights.data + weights.size(), 0.0);
  double left = total * boost::random::uniform_01<>()(rng);
  Index chosen = 0;
  for (Index k = 0; k < weights.size() && left >= 0; ++k) {
    chosen = weights[k] > 0 ? k : chosen;
    left -= weights[k];
  }
  return static_cast<int>(chosen + 1);
}

}  // namespace gemel
