#include <stan/math/names/distributions/beta_binomial.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(beta_binomial_lpmf, int, int, double, double);
GEMEL_TEST_CDF(beta_binomial_cdf, int, int, double, double);
GEMEL_TEST_LOG_CDF(beta_binomial_lcdf, int, int, double, double);
GEMEL_TEST_LOG_CDF(beta_binomial_lccdf, int, int, double, double);

using namespace stan::math;

TEST(BetaBinomial, DropsWhatStanMathDrops) {
  EXPECT_NEAR(beta_binomial_lpmf<true>(3, 10, var(2.5), 4.2).val(), -6.60788545742, 1e-10);
  EXPECT_NEAR(beta_binomial_lpmf<true>(3, 9000, var(2.5), 4.2).val(),
              beta_binomial_lpmf(3, 9000, 2.5, 4.2) - std::log(9000. * 8999 * 8998 / 6), 1e-10);
}

TEST(BetaBinomial, DrawsFit) {
  for (const double a : {0.01, 4.0}) {
    gemel::test::expect_fit([&](auto& rng) { return beta_binomial_rng(40, a, 0.5, rng); },
                            [&](double n) { return beta_binomial_cdf(n, 40, a, 0.5); }, true);
  }
}
