#include <stan/math/names/distributions/inv_gamma.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(inv_gamma_lpdf, double, double, double);
GEMEL_TEST_CDF(inv_gamma_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(inv_gamma_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(inv_gamma_lccdf, double, double, double);

namespace gemel::test {
namespace {

TEST(inv_gamma_rng, FitsItsCdf) {
  for (const double alpha : {0.1, 1.0, 7.5, 1e8, 1e17}) {
    expect_fit([&](Rng& rng) { return stan::math::inv_gamma_rng(alpha, 2.5, rng); },
               [&](double y) { return stan::math::inv_gamma_cdf(y, alpha, 2.5); });
  }
}

// The expected sums are those that Stan Math drops.
TEST(InvGamma, DropsTermsOfDataAlone) {
  const stan::math::nested_rev_autodiff scope;
  const auto dropped = [](const auto&... x) {
    return stan::math::inv_gamma_lpdf<false>(x...).val() -
           stan::math::inv_gamma_lpdf<true>(x...).val();
  };
  EXPECT_NEAR(dropped(var(1.3), 3.7, 2.1), 1.31709584883, 1e-10);
  EXPECT_NEAR(dropped(1.3, var(3.7), 2.1), -1.61538461538, 1e-10);
  EXPECT_NEAR(dropped(1.3, 3.7, var(2.1)), -2.66118436966, 1e-10);
}

}  // namespace
}  // namespace gemel::test
