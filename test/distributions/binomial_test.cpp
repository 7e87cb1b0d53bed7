#include <stan/math/names/distributions/binomial.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(binomial_lpmf, int, int, double);
GEMEL_TEST_DENSITY(binomial_logit_lpmf, int, int, double);
GEMEL_TEST_CDF(binomial_cdf, int, int, double);
GEMEL_TEST_LOG_CDF(binomial_lcdf, int, int, double);
GEMEL_TEST_LOG_CDF(binomial_lccdf, int, int, double);

using stan::math::binomial_rng;
using stan::math::var;

TEST(Binomial, DropsWhatStanMathDrops) {
  EXPECT_NEAR(stan::math::binomial_lpmf<true>(3, 10, var(0.3)).val(), -6.10864302055, 1e-10);
  EXPECT_NEAR(stan::math::binomial_logit_lpmf<true>(3, 10, var(0.3)).val(), -7.64355244469, 1e-10);
}

TEST(Binomial, DrawsFit) {
  for (const int trials : {5, 300, 2147483647}) {
    const double theta = trials < 1000 ? 0.7 : 1e-6;
    gemel::test::expect_fit([&](auto& rng) { return binomial_rng(trials, theta, rng); },
                            [&](double n) { return stan::math::binomial_cdf(n, trials, theta); },
                            true);
  }
  gemel::test::Rng rng;
  EXPECT_EQ(binomial_rng(9, std::vector{0.0, 1.0}, rng), (std::vector{0, 9}));
  EXPECT_EQ(binomial_rng(0, 0.5, rng), 0);
}
