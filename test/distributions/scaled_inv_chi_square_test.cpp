#include <stan/math/names/distributions/chi_square.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(scaled_inv_chi_square_lpdf, double, double, double);
GEMEL_TEST_CDF(scaled_inv_chi_square_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(scaled_inv_chi_square_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(scaled_inv_chi_square_lccdf, double, double, double);

namespace gemel::test {
namespace {

TEST(scaled_inv_chi_square_rng, FitsItsCdf) {
  for (const double nu : {0.1, 1.0, 7.5, 1e8, 1e17}) {
    expect_fit([&](Rng& rng) { return stan::math::scaled_inv_chi_square_rng(nu, 2.5, rng); },
               [&](double y) { return stan::math::scaled_inv_chi_square_cdf(y, nu, 2.5); });
  }
}

// The expected sums are those that Stan Math drops.
TEST(ScaledInvChiSquare, DropsTermsOfDataAlone) {
  const stan::math::nested_rev_autodiff scope;
  const auto dropped = [](const auto&... x) {
    return stan::math::scaled_inv_chi_square_lpdf<false>(x...).val() -
           stan::math::scaled_inv_chi_square_lpdf<true>(x...).val();
  };
  EXPECT_NEAR(dropped(var(1.3), 3.7, 2.1), 3.93918542084, 1e-10);
  EXPECT_NEAR(dropped(1.3, var(3.7), 2.1), 0, 1e-10);
  EXPECT_NEAR(dropped(1.3, 3.7, var(2.1)), 0.446279091604, 1e-10);
}

}  // namespace
}  // namespace gemel::test
