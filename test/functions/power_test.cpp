#include <stan/math/names/functions/circular.hpp>
#include <stan/math/names/functions/power.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_FUNCTION(exp, double);
GEMEL_TEST_FUNCTION(expm1, double);
GEMEL_TEST_FUNCTION(exp2, double);
GEMEL_TEST_FUNCTION(log, double);
GEMEL_TEST_FUNCTION(log2, double);
GEMEL_TEST_FUNCTION(log10, double);
GEMEL_TEST_FUNCTION(log1p, double);
GEMEL_TEST_FUNCTION(sqrt, double);
GEMEL_TEST_FUNCTION(cbrt, double);
GEMEL_TEST_FUNCTION(square, double);
GEMEL_TEST_FUNCTION(sin, double);
GEMEL_TEST_FUNCTION(cos, double);
GEMEL_TEST_FUNCTION(tan, double);
GEMEL_TEST_FUNCTION(pow, double, double);
GEMEL_TEST_FUNCTION(multiply_log, double, double);
GEMEL_TEST_FUNCTION(lmultiply, double, double);
GEMEL_TEST_FUNCTION(inv, double);
GEMEL_TEST_FUNCTION(inv_sqrt, double);
GEMEL_TEST_FUNCTION(inv_square, double);
GEMEL_TEST_FUNCTION(hypot, double, double);
GEMEL_TEST_FUNCTION(ldexp, double, int);

TEST(Log10, IsExactAtPowersOfTen) {
  double power = 1;
  for (int exponent = 0; exponent <= 22; ++exponent, power *= 10) {
    EXPECT_EQ(stan::math::log10(power), exponent);
  }
}
