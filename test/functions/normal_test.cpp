#include <stan/math/names/functions/normal.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_FUNCTION(erf, double);
GEMEL_TEST_FUNCTION(erfc, double);
GEMEL_TEST_FUNCTION(inv_erfc, double);
GEMEL_TEST_FUNCTION(Phi, double);
GEMEL_TEST_FUNCTION(Phi_approx, double);
GEMEL_TEST_FUNCTION(inv_Phi, double);
GEMEL_TEST_FUNCTION(std_normal_qf, double);
GEMEL_TEST_FUNCTION(std_normal_log_qf, double);
GEMEL_TEST_FUNCTION(owens_t, double, double);
