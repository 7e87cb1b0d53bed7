#include <stan/math/names/distributions/beta.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(beta_proportion_lpdf, double, double, double);
GEMEL_TEST_LOG_CDF(beta_proportion_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(beta_proportion_lccdf, double, double, double);

using stan::math::beta_proportion_lpdf;
using stan::math::var;

TEST(BetaProportion, DropsWhatStanMathDrops) {
  EXPECT_NEAR(beta_proportion_lpdf<true>(var(0.3), 0.45, 4.2).val(), -1.53877997241, 1e-10);
  EXPECT_NEAR(beta_proportion_lpdf<true>(0.3, var(0.45), 4.2).val(), -1.65648526285, 1e-10);
  EXPECT_NEAR(beta_proportion_lpdf<true>(0.3, 0.45, var(4.2)).val(), 0.392070374109, 1e-10);
}

TEST(BetaProportion, DrawsFit) {
  gemel::test::expect_fit(
      [](auto& rng) { return stan::math::beta_proportion_rng(0.2, 6, rng); },
      [](double y) { return std::exp(stan::math::beta_proportion_lcdf(y, 0.2, 6)); });
}
