#include <stan/math/names/distributions/extreme_value.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_DENSITY(gumbel_lpdf, double, double, double);
GEMEL_TEST_CDF(gumbel_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(gumbel_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(gumbel_lccdf, double, double, double);
GEMEL_TEST_DENSITY(weibull_lpdf, double, double, double);
GEMEL_TEST_CDF(weibull_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(weibull_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(weibull_lccdf, double, double, double);
GEMEL_TEST_DENSITY(frechet_lpdf, double, double, double);
GEMEL_TEST_CDF(frechet_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(frechet_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(frechet_lccdf, double, double, double);
