#include <stan/math/names/distributions/pareto.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_DENSITY(pareto_lpdf, double, double, double);
GEMEL_TEST_CDF(pareto_cdf, double, double, double);
GEMEL_TEST_LOG_CDF(pareto_lcdf, double, double, double);
GEMEL_TEST_LOG_CDF(pareto_lccdf, double, double, double);
GEMEL_TEST_DENSITY(pareto_type_2_lpdf, double, double, double, double);
GEMEL_TEST_CDF(pareto_type_2_cdf, double, double, double, double);
GEMEL_TEST_LOG_CDF(pareto_type_2_lcdf, double, double, double, double);
GEMEL_TEST_LOG_CDF(pareto_type_2_lccdf, double, double, double, double);
