#include <stan/math/names/distributions/exponential.hpp>
#include <stan/math/names/distributions/rayleigh.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(exponential_lpdf, double, double);
GEMEL_TEST_CDF(exponential_cdf, double, double);
GEMEL_TEST_LOG_CDF(exponential_lcdf, double, double);
GEMEL_TEST_LOG_CDF(exponential_lccdf, double, double);
GEMEL_TEST_DENSITY(rayleigh_lpdf, double, double);
GEMEL_TEST_CDF(rayleigh_cdf, double, double);
GEMEL_TEST_LOG_CDF(rayleigh_lcdf, double, double);
GEMEL_TEST_LOG_CDF(rayleigh_lccdf, double, double);

namespace gemel::test {
namespace {

// The product of the odds restarts many times, and some packs hold points too far out for odds.
TEST(Exponential, ALongSumOfLowerTailsMatchesItsTerms) {
  const stan::math::nested_rev_autodiff scope;
  constexpr std::array points{2e-3, 0.7, 1e-300, 3e-3, 30.0, 5e-4, 700.0, 1.1e-3, 4e-3, 0.01, 0.02};
  Eigen::Matrix<var, Dynamic, 1> y(1001);
  double expected = 0;
  for (Index i = 0; i < y.size(); ++i) {
    y[i] = points[i % points.size()];
    expected += std::log(-std::expm1(-y[i].val()));
  }
  var sum = stan::math::exponential_lcdf(y, 1.0);
  sum.grad();
  EXPECT_NEAR(sum.val() / expected, 1, 1e-12);
  for (const var& each : y) {
    EXPECT_NEAR(each.adj() * std::expm1(each.val()), 1, 1e-10) << each.val();
  }
}

}  // namespace
}  // namespace gemel::test
