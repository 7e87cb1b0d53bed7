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

}  // namespace
}  // namespace gemel::test
