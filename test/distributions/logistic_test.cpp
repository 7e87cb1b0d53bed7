#include <stan/math/names/distributions/logistic.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_DENSITY(logistic_lpdf, double, double, double);
GEMEL_TEST_CDF(logistic_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(logistic_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(logistic_lccdf, double, double, double);
GEMEL_TEST_DENSITY(loglogistic_lpdf, double, double, double);
GEMEL_TEST_CDF(loglogistic_cdf, double, double, double);
