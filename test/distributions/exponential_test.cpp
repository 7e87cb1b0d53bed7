#include <stan/math/names/distributions/exponential.hpp>
#include <stan/math/names/distributions/rayleigh.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_DENSITY(exponential_lpdf, double, double);
GEMEL_TEST_CDF(exponential_cdf, double, double);
GEMEL_TEST_LOG_CDF(exponential_lcdf, double, double);
GEMEL_TEST_LOG_CDF(exponential_lccdf, double, double);
GEMEL_TEST_DENSITY(rayleigh_lpdf, double, double);
GEMEL_TEST_CDF(rayleigh_cdf, double, double);
GEMEL_TEST_LOG_CDF(rayleigh_lcdf, double, double);
GEMEL_TEST_LOG_CDF(rayleigh_lccdf, double, double);
