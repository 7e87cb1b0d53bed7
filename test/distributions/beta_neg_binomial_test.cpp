#include <stan/math/names/distributions/beta_neg_binomial.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(beta_neg_binomial_lpmf, int, double, double, double);
GEMEL_TEST_CDF(beta_neg_binomial_cdf, int, double, double, double);
GEMEL_TEST_LOG_CDF(beta_neg_binomial_lcdf, int, double, double, double);
GEMEL_TEST_LOG_CDF(beta_neg_binomial_lccdf, int, double, double, double);

using namespace stan::math;

TEST(BetaNegBinomial, DropsWhatStanMathDrops) {
  EXPECT_NEAR(beta_neg_binomial_lpmf<true>(3, var(1.7), 2.5, 4.2).val(), -0.523820294757, 1e-10);
}

TEST(BetaNegBinomial, DrawsFit) {
  gemel::test::expect_fit([](auto& rng) { return beta_neg_binomial_rng(1.7, 2.5, 4.2, rng); },
                          [](double n) { return beta_neg_binomial_cdf(n, 1.7, 2.5, 4.2); }, true);
}
