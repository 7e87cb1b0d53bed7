#include <stan/math/names/distributions/beta.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(beta_lpdf, double, double, double);
GEMEL_TEST_CDF(beta_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(beta_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(beta_lccdf, double, double, double);

using stan::math::beta_lpdf;
using stan::math::var;

TEST(Beta, DropsWhatStanMathDrops) {
  EXPECT_NEAR(beta_lpdf<true>(var(0.3), 2.5, 4.2).val(), -2.94731902709, 1e-10);
  EXPECT_NEAR(beta_lpdf<true>(0.3, var(2.5), 4.2).val(), 3.93379175291, 1e-10);
  EXPECT_NEAR(beta_lpdf<true>(var(0.3), var(2.5), 4.2).val(), 2.79243193231, 1e-10);
  EXPECT_NEAR(beta_lpdf<true>(0.3, 2.5, var(4.2)).val(), 2.83451837231, 1e-10);
  EXPECT_NEAR(beta_lpdf<true>(var(0.3), 2.5, var(4.2)).val(), 1.02855916582, 1e-10);
  EXPECT_NEAR(beta_lpdf<true>(0.3, var(2.5), var(4.2)).val(), 0.743876295346, 1e-10);
}

TEST(Beta, DrawsWithSubnormalShapesAreAtTheEnds) {
  gemel::test::Rng rng;
  double total = 0;
  for (int i = 0; i < 4000; ++i) {
    total += stan::math::beta_rng(3e-310, 1e-310, rng);
  }
  EXPECT_NEAR(total / 4000, 0.75, 0.03);
}

TEST(Beta, DrawsFit) {
  for (const double a : {0.02, 2.5, 1e4}) {
    gemel::test::expect_fit([&](auto& rng) { return stan::math::beta_rng(a, 0.7, rng); },
                            [&](double y) { return stan::math::beta_cdf(y, a, 0.7); });
  }
}
