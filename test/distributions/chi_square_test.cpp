#include <stan/math/names/distributions/chi_square.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(chi_square_lpdf, double, double);
GEMEL_TEST_CDF(chi_square_cdf, double, double);
GEMEL_TEST_LOG_CDF(chi_square_lcdf, double, double);
GEMEL_TEST_LOG_CDF(chi_square_lccdf, double, double);

GEMEL_TEST_DENSITY(inv_chi_square_lpdf, double, double);
GEMEL_TEST_CDF(inv_chi_square_cdf, double, double);
GEMEL_TEST_LOG_CDF(inv_chi_square_lcdf, double, double);
GEMEL_TEST_LOG_CDF(inv_chi_square_lccdf, double, double);

namespace gemel::test {
namespace {

TEST(chi_square_rng, FitsItsCdf) {
  for (const double nu : {0.1, 1.0, 7.5, 1e8, 1e17}) {
    expect_fit([&](Rng& rng) { return stan::math::chi_square_rng(nu, rng); },
               [&](double y) { return stan::math::chi_square_cdf(y, nu); });
  }
}

TEST(inv_chi_square_rng, FitsItsCdf) {
  for (const double nu : {0.1, 1.0, 7.5, 1e8, 1e17}) {
    expect_fit([&](Rng& rng) { return stan::math::inv_chi_square_rng(nu, rng); },
               [&](double y) { return stan::math::inv_chi_square_cdf(y, nu); });
  }
}

}  // namespace
}  // namespace gemel::test
