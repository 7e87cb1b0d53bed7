#include <stan/math/names/distributions/gamma.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(gamma_lpdf, double, double, double);
GEMEL_TEST_CDF(gamma_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(gamma_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(gamma_lccdf, double, double, double);

namespace gemel::test {
namespace {

TEST(gamma_rng, FitsItsCdf) {
  for (const double alpha : {0.1, 1.0, 7.5, 1e8, 1e17}) {
    expect_fit([&](Rng& rng) { return stan::math::gamma_rng(alpha, 2.5, rng); },
               [&](double y) { return stan::math::gamma_cdf(y, alpha, 2.5); });
  }
}

// The expected sums are those that Stan Math drops.
TEST(Gamma, DropsTermsOfDataAlone) {
  const stan::math::nested_rev_autodiff scope;
  const auto dropped = [](const auto&... x) {
    return stan::math::gamma_lpdf<false>(x...).val() - stan::math::gamma_lpdf<true>(x...).val();
  };
  EXPECT_NEAR(dropped(var(1.3), 3.7, 2.1), 1.31709584883, 1e-10);
  EXPECT_NEAR(dropped(1.3, var(3.7), 2.1), -2.73, 1e-10);
  EXPECT_NEAR(dropped(1.3, 3.7, var(2.1)), -0.719688812603, 1e-10);
}

}  // namespace
}  // namespace gemel::test
