// Seeded goodness-of-fit tests for random generators.
#pragma once

#include <boost/random/mixmax.hpp>

#include <functional>

namespace gemel::test {

using Rng = boost::random::mixmax;

// Compares 20,000 draws with the cdf by the Kolmogorov-Smirnov distance, at a level of 1e-4.
// With `integers`, the cdf is a step function and is also read just below each draw.
void expect_fit(const std::function<double(Rng&)>& draw, const std::function<double(double)>& cdf,
                bool integers = false);

}  // namespace gemel::test
