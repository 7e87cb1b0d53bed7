#include <stan/math/names/distributions/uniform.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

#include <cmath>

GEMEL_TEST_DENSITY(uniform_lpdf, double, double, double);
GEMEL_TEST_CDF(uniform_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(uniform_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(uniform_lccdf, double, double, double);

// The probabilities k / n multiply to n! / n^n, far below the range of a double.
TEST(Uniform, ALongVectorsTailsDoNotUnderflow) {
  constexpr int n = 5001;
  const Eigen::VectorXd y = Eigen::VectorXd::LinSpaced(n, 1, n);
  const double want = std::lgamma(n + 1) - n * std::log(n);
  EXPECT_NEAR(stan::math::uniform_lcdf(y, 0, n) / want, 1, 1e-12);
  EXPECT_NEAR(stan::math::uniform_lccdf(y, 1, n + 1) / want, 1, 1e-12);
}
