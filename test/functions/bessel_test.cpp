#include <stan/math/names/functions/bessel.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_FUNCTION(bessel_first_kind, int, double);
GEMEL_TEST_FUNCTION(bessel_second_kind, int, double);
GEMEL_TEST_FUNCTION(modified_bessel_first_kind, int, double);
GEMEL_TEST_FUNCTION(modified_bessel_second_kind, int, double);
