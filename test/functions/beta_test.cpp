#include <stan/math/names/functions/beta.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_FUNCTION(lbeta, double, double);
GEMEL_TEST_FUNCTION(beta, double, double);
GEMEL_TEST_FUNCTION(inc_beta, double, double, double);
GEMEL_TEST_FUNCTION(inv_inc_beta, double, double, double);
