#include <stan/math/names/distributions/von_mises.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(von_mises_lpdf, double, double, double);
GEMEL_TEST_CDF(von_mises_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(von_mises_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(von_mises_lccdf, double, double, double);

namespace gemel::test {
namespace {

TEST(von_mises_rng, FitsItsCdfAroundTheReducedLocation) {
  for (const double kappa : {0.0, 0.8, 1.0, 12.0, 1e12}) {
    expect_fit([&](Rng& rng) { return stan::math::von_mises_rng(10, kappa, rng) - (10 - 2 * pi); },
               [&](double y) { return stan::math::von_mises_cdf(y, 0.0, kappa); });
  }
}

// The expected sums are those that Stan Math drops.
TEST(VonMises, DropsTermsOfDataAlone) {
  const stan::math::nested_rev_autodiff scope;
  const double whole = stan::math::von_mises_lpdf(1.3, 3.7, 2.1);
  EXPECT_NEAR(whole - stan::math::von_mises_lpdf<true>(var(1.3), 3.7, 2.1).val(), -2.73244684899,
              1e-10);
  EXPECT_NEAR(whole - stan::math::von_mises_lpdf<true>(1.3, 3.7, var(2.1)).val(), -1.83787706641,
              1e-10);
}

}  // namespace
}  // namespace gemel::test
