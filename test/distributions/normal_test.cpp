#include <stan/math/names/distributions/normal.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_DENSITY(normal_lpdf, double, double, double);
