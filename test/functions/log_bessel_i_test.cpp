#include <stan/math/names/functions/log_bessel_i.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_FUNCTION(log_modified_bessel_first_kind, double, double);
