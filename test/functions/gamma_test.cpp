#include <stan/math/names/functions/gamma.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_FUNCTION(lgamma, double);
GEMEL_TEST_FUNCTION(digamma, double);
GEMEL_TEST_FUNCTION(trigamma, double);
GEMEL_TEST_FUNCTION(tgamma, double);
GEMEL_TEST_FUNCTION(lmgamma, int, double);
GEMEL_TEST_FUNCTION(gamma_p, double, double);
GEMEL_TEST_FUNCTION(gamma_q, double, double);

TEST(Tgamma, IsExactAtIntegers) {
  double factorial = 1;
  for (int n = 1; n <= 23; factorial *= n++) {
    EXPECT_EQ(stan::math::tgamma(n), factorial);
  }
}
