#include <stan/math/names/distributions/cauchy.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_DENSITY(cauchy_lpdf, double, double, double);
GEMEL_TEST_CDF(cauchy_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(cauchy_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(cauchy_lccdf, double, double, double);
