#include <stan/math/names/distributions/neg_binomial.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(neg_binomial_lpmf, int, double, double);
GEMEL_TEST_CDF(neg_binomial_cdf, int, double, double);
GEMEL_TEST_LOG_CDF(neg_binomial_lcdf, int, double, double);
GEMEL_TEST_LOG_CDF(neg_binomial_lccdf, int, double, double);
GEMEL_TEST_DENSITY(neg_binomial_2_lpmf, int, double, double);
GEMEL_TEST_CDF(neg_binomial_2_cdf, int, double, double);
GEMEL_TEST_LOG_CDF(neg_binomial_2_lcdf, int, double, double);
GEMEL_TEST_LOG_CDF(neg_binomial_2_lccdf, int, double, double);
GEMEL_TEST_DENSITY(neg_binomial_2_log_lpmf, int, double, double);

using namespace stan::math;

TEST(NegBinomial, DropsWhatStanMathDrops) {
  EXPECT_NEAR(neg_binomial_lpmf<true>(3, var(2.5), 4.2).val(), -3.59853949959, 1e-10);
  EXPECT_NEAR(neg_binomial_lpmf<true>(3, 2.5, var(4.2)).val(), -5.47991112751, 1e-10);
  EXPECT_NEAR(neg_binomial_2_lpmf<true>(3, var(2.5), 4.2).val(), -4.91894698822, 1e-10);
  EXPECT_NEAR(neg_binomial_2_lpmf<true>(3, 2.5, var(4.2)).val(), -4.55128621014, 1e-10);
  EXPECT_NEAR(neg_binomial_2_lpmf<true>(3, var(2.5), var(4.2)).val(), -1.80241401452, 1e-10);
  EXPECT_NEAR(neg_binomial_2_log_lpmf<true>(3, var(2.5), 4.2).val(), -6.60538092146, 1e-10);
  EXPECT_NEAR(neg_binomial_2_log_lpmf<true>(3, 2.5, var(4.2)).val(), -10.9888479478, 1e-10);
  EXPECT_NEAR(neg_binomial_2_log_lpmf<true>(3, var(2.5), var(4.2)).val(), -3.48884794776, 1e-10);
}

TEST(NegBinomial, DrawsFit) {
  for (const double phi : {0.05, 3.0, 1e15}) {
    const auto cdf = [&](double n) { return neg_binomial_2_cdf(n, 20, phi); };
    const auto expect_fit = [&](auto draw) { gemel::test::expect_fit(draw, cdf, true); };
    expect_fit([&](auto& rng) { return neg_binomial_rng(phi, phi / 20, rng); });
    expect_fit([&](auto& rng) { return neg_binomial_2_rng(20, phi, rng); });
    expect_fit([&](auto& rng) { return neg_binomial_2_log_rng(std::log(20), phi, rng); });
  }
  gemel::test::Rng rng;
  EXPECT_THROW(neg_binomial_2_rng(1e12, 10, rng), std::domain_error);
  EXPECT_THROW(neg_binomial_2_log_rng(800, 10, rng), std::domain_error);
}
