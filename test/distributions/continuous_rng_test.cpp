#include <stan/math/names/distributions/cauchy.hpp>
#include <stan/math/names/distributions/double_exponential.hpp>
#include <stan/math/names/distributions/exp_mod_normal.hpp>
#include <stan/math/names/distributions/exponential.hpp>
#include <stan/math/names/distributions/extreme_value.hpp>
#include <stan/math/names/distributions/logistic.hpp>
#include <stan/math/names/distributions/lognormal.hpp>
#include <stan/math/names/distributions/normal.hpp>
#include <stan/math/names/distributions/pareto.hpp>
#include <stan/math/names/distributions/rayleigh.hpp>
#include <stan/math/names/distributions/skew_normal.hpp>
#include <stan/math/names/distributions/uniform.hpp>
#include <test/support/fit.hpp>

#include <gtest/gtest.h>

#define GEMEL_TEST_FIT(name, ...)                                                               \
  TEST(Fit, name) {                                                                             \
    gemel::test::expect_fit([](auto& rng) { return stan::math::name##_rng(__VA_ARGS__, rng); }, \
                            [](double y) { return stan::math::name##_cdf(y, __VA_ARGS__); });   \
  }

GEMEL_TEST_FIT(normal, 3, 5)
GEMEL_TEST_FIT(lognormal, 0.5, 2)
GEMEL_TEST_FIT(cauchy, 3, 5)
GEMEL_TEST_FIT(uniform, 3, 14)
GEMEL_TEST_FIT(logistic, 3, 5)
GEMEL_TEST_FIT(loglogistic, 3, 5)
GEMEL_TEST_FIT(double_exponential, 3, 5)
GEMEL_TEST_FIT(skew_double_exponential, 3, 5, 0.3)
GEMEL_TEST_FIT(gumbel, 3, 5)
GEMEL_TEST_FIT(weibull, 3, 5)
GEMEL_TEST_FIT(frechet, 3, 5)
GEMEL_TEST_FIT(exponential, 3)
GEMEL_TEST_FIT(rayleigh, 3)
GEMEL_TEST_FIT(pareto, 3, 5)
GEMEL_TEST_FIT(pareto_type_2, 3, 5, 11)
GEMEL_TEST_FIT(exp_mod_normal, 3, 5, 0.11)
GEMEL_TEST_FIT(skew_normal, 3, 5, -2)

TEST(Fit, std_normal) {
  gemel::test::expect_fit([](auto& rng) { return stan::math::std_normal_rng(rng); },
                          [](double y) { return stan::math::std_normal_cdf(y); });
}

TEST(Fit, AScalarIsCheckedBesideAnEmptyContainer) {
  gemel::test::Rng rng;
  EXPECT_THROW(stan::math::normal_rng(std::vector<double>{}, -1, rng), std::domain_error);
}

TEST(Fit, UniformRejectsAnEmptyInterval) {
  gemel::test::Rng rng;
  EXPECT_THROW(stan::math::uniform_rng(2, 2, rng), std::domain_error);
}
