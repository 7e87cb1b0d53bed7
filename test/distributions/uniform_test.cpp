#include <stan/math/names/distributions/uniform.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_DENSITY(uniform_lpdf, double, double, double);
GEMEL_TEST_CDF(uniform_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(uniform_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(uniform_lccdf, double, double, double);
