#include <stan/math/names/distributions/lognormal.hpp>
#include <stan/math/names/distributions/normal.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_DENSITY(normal_lpdf, double, double, double);
GEMEL_TEST_CDF(normal_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(normal_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(normal_lccdf, double, double, double);
GEMEL_TEST_DENSITY(std_normal_lpdf, double);
GEMEL_TEST_CDF(std_normal_cdf, double);
GEMEL_TEST_LOG_CDF(std_normal_lcdf, double);
GEMEL_TEST_LOG_CDF(std_normal_lccdf, double);
GEMEL_TEST_DENSITY(lognormal_lpdf, double, double, double);
GEMEL_TEST_CDF(lognormal_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(lognormal_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(lognormal_lccdf, double, double, double);
