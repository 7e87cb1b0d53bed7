#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/functions/rounding.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_FUNCTION(abs, double);
GEMEL_TEST_FUNCTION(floor, double);
GEMEL_TEST_FUNCTION(ceil, double);
GEMEL_TEST_FUNCTION(trunc, double);
GEMEL_TEST_FUNCTION(minus, double);
GEMEL_TEST_FUNCTION(add, double, double);
GEMEL_TEST_FUNCTION(subtract, double, double);
GEMEL_TEST_FUNCTION(elt_multiply, double, double);
GEMEL_TEST_FUNCTION(elt_divide, double, double);
GEMEL_TEST_FUNCTION(fma, double, double, double);
