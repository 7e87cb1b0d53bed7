#include <stan/math/names/distributions/exp_mod_normal.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_DENSITY(exp_mod_normal_lpdf, double, double, double, double);
GEMEL_TEST_CDF(exp_mod_normal_cdf, double, double, double, double);
GEMEL_TEST_LOG_CDF(exp_mod_normal_lcdf, double, double, double, double);
GEMEL_TEST_LOG_CDF(exp_mod_normal_lccdf, double, double, double, double);
