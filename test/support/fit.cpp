#include <test/support/fit.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace gemel::test {

void expect_fit(const std::function<double(Rng&)>& draw, const std::function<double(double)>& cdf,
                bool integers) {
  constexpr int count = 20'000;
  Rng rng(0, 1, 2, 3);
  std::vector<double> draws(count);
  for (double& x : draws) {
    x = draw(rng);
    ASSERT_FALSE(std::isnan(x));
  }
  std::sort(draws.begin(), draws.end());
  double distance = 0;
  for (auto first = draws.begin(); first != draws.end();) {
    const auto last = std::upper_bound(first, draws.end(), *first);
    const double at = cdf(*first);
    const double below = !integers ? at : *first > 0 || draws.front() < 0 ? cdf(*first - 1) : 0;
    ASSERT_FALSE(std::isnan(at + below));
    distance = std::max({distance, std::abs(below - (first - draws.begin()) * 1.0 / count),
                         std::abs(at - (last - draws.begin()) * 1.0 / count)});
    first = last;
  }
  // The Dvoretzky-Kiefer-Wolfowitz bound, which holds for any distribution.
  EXPECT_LT(distance, std::sqrt(std::log(2 / 1e-4) / (2 * count)));
}

}  // namespace gemel::test
