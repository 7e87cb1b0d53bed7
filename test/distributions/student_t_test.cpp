#include <stan/math/names/distributions/student_t.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(student_t_lpdf, double, double, double, double);
GEMEL_TEST_CDF(student_t_cdf, double, double, double, double);
GEMEL_TEST_LOG_CDF(student_t_lcdf, double, double, double, double);
GEMEL_TEST_LOG_CDF(student_t_lccdf, double, double, double, double);

using stan::math::student_t_lpdf;
using stan::math::var;

TEST(StudentT, DropsWhatStanMathDrops) {
  EXPECT_NEAR(student_t_lpdf<true>(var(0.3), 2.5, 4.2, 1.7).val(), -1.9828812595, 1e-10);
  EXPECT_NEAR(student_t_lpdf<true>(0.3, var(2.5), 4.2, 1.7).val(), -2.42715591004, 1e-10);
  EXPECT_NEAR(student_t_lpdf<true>(0.3, 2.5, 4.2, var(1.7)).val(), -2.51350951056, 1e-10);
}

TEST(StudentT, DrawsFit) {
  for (const double nu : {0.05, 3.0, 1e12}) {
    gemel::test::expect_fit([&](auto& rng) { return stan::math::student_t_rng(nu, 1, 2, rng); },
                            [&](double y) { return stan::math::student_t_cdf(y, nu, 1, 2); });
  }
}
