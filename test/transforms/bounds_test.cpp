#include <stan/math/names/transforms/bounds.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_FUNCTION(lb_constrain, double, double);
GEMEL_TEST_FUNCTION(ub_constrain, double, double);
GEMEL_TEST_FUNCTION(lub_constrain, double, double, double);
GEMEL_TEST_FUNCTION(offset_multiplier_constrain, double, double, double);
GEMEL_TEST_FUNCTION(lb_free, double, double);
GEMEL_TEST_FUNCTION(ub_free, double, double);
GEMEL_TEST_FUNCTION(lub_free, double, double, double);
GEMEL_TEST_FUNCTION(offset_multiplier_free, double, double, double);
