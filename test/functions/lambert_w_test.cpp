#include <stan/math/names/functions/lambert_w.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_FUNCTION(lambert_w0, double);
GEMEL_TEST_FUNCTION(lambert_wm1, double);
