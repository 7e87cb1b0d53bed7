#include <stan/math/names/functions/gamma.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_FUNCTION(lgamma, double);
GEMEL_TEST_FUNCTION(digamma, double);
GEMEL_TEST_FUNCTION(trigamma, double);
