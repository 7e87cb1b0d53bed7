#include <stan/math/names/distributions/bernoulli.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_DENSITY(bernoulli_lpmf, int, double);
GEMEL_TEST_DENSITY(bernoulli_logit_lpmf, int, double);
