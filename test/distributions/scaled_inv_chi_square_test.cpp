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

}  // namespace
}  // namespace gemel::test
