#include <stan/math/names/distributions/gamma.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_DENSITY(gamma_lpdf, double, double, double);
GEMEL_TEST_CDF(gamma_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(gamma_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(gamma_lccdf, double, double, double);
