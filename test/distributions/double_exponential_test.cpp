#include <stan/math/names/distributions/double_exponential.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_DENSITY(double_exponential_lpdf, double, double, double);
GEMEL_TEST_CDF(double_exponential_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(double_exponential_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(double_exponential_lccdf, double, double, double);
GEMEL_TEST_DENSITY(skew_double_exponential_lpdf, double, double, double, double);
GEMEL_TEST_CDF(skew_double_exponential_cdf, double, double, double, double);
GEMEL_TEST_LOG_CDF(skew_double_exponential_lcdf, double, double, double, double);
GEMEL_TEST_LOG_CDF(skew_double_exponential_lccdf, double, double, double, double);
