#include <stan/math/names/distributions/skew_normal.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_DENSITY(skew_normal_lpdf, double, double, double, double);
GEMEL_TEST_CDF(skew_normal_cdf, double, double, double, double);
GEMEL_TEST_LOG_CDF(skew_normal_lcdf, double, double, double, double);
GEMEL_TEST_LOG_CDF(skew_normal_lccdf, double, double, double, double);
