#include <stan/math/names/distributions/inv_gamma.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_DENSITY(inv_gamma_lpdf, double, double, double);
