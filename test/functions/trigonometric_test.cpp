#include <stan/math/names/functions/circular.hpp>
#include <stan/math/names/functions/hyperbolic.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_FUNCTION(asin, double);
GEMEL_TEST_FUNCTION(acos, double);
GEMEL_TEST_FUNCTION(atan, double);
GEMEL_TEST_FUNCTION(atan2, double, double);
GEMEL_TEST_FUNCTION(sinh, double);
GEMEL_TEST_FUNCTION(cosh, double);
GEMEL_TEST_FUNCTION(tanh, double);
GEMEL_TEST_FUNCTION(asinh, double);
GEMEL_TEST_FUNCTION(acosh, double);
GEMEL_TEST_FUNCTION(atanh, double);
