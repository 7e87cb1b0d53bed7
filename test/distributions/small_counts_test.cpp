#include <stan/math/names/distributions/discrete_range.hpp>
#include <stan/math/names/distributions/hypergeometric.hpp>
#include <stan/math/names/distributions/yule_simon.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(yule_simon_lpmf, int, double);
GEMEL_TEST_CDF(yule_simon_cdf, int, double);
GEMEL_TEST_LOG_CDF(yule_simon_lcdf, int, double);
GEMEL_TEST_LOG_CDF(yule_simon_lccdf, int, double);
GEMEL_TEST_DENSITY(discrete_range_lpmf, int, int, int);
GEMEL_TEST_CDF(discrete_range_cdf, int, int, int);
GEMEL_TEST_LOG_CDF(discrete_range_lcdf, int, int, int);
GEMEL_TEST_LOG_CDF(discrete_range_lccdf, int, int, int);
GEMEL_TEST_DENSITY(hypergeometric_lpmf, int, int, int, int);

using namespace stan::math;
using gemel::test::expect_fit;

TEST(YuleSimon, DropsWhatStanMathDrops) {
  EXPECT_NEAR(yule_simon_lpmf<true>(4, var(1.7)).val(), -5.05898502515, 1e-10);
}

TEST(YuleSimon, DrawsFit) {
  expect_fit([](auto& rng) { return yule_simon_rng(1.7, rng); },
             [](double n) { return yule_simon_cdf(n, 1.7); }, true);
}

TEST(DiscreteRange, DrawsFit) {
  expect_fit([](auto& rng) { return discrete_range_rng(-3, 5, rng); },
             [](double n) { return discrete_range_cdf(n, -3, 5); }, true);
}

TEST(Hypergeometric, DrawsFit) {
  for (const int draws : {0, 2, 60, 128, 130}) {
    const auto cdf = [&](double n) {
      double total = 0;
      for (int k = 0; k <= n; ++k) {
        total += std::exp(hypergeometric_lpmf(k, draws, 50, 80));
      }
      return total;
    };
    expect_fit([&](auto& rng) { return hypergeometric_rng(draws, 50, 80, rng); }, cdf, true);
  }
  gemel::test::Rng rng;
  EXPECT_THROW(hypergeometric_rng(5, 2, 2, rng), std::domain_error);
}
