#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/functions/rounding.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_FUNCTION(round, double);
GEMEL_TEST_FUNCTION(fmin, double, double);
GEMEL_TEST_FUNCTION(fmax, double, double);
GEMEL_TEST_FUNCTION(fdim, double, double);
GEMEL_TEST_FUNCTION(fmod, double, double);

namespace {

namespace math = stan::math;
using Ints = std::vector<std::vector<int>>;

TEST(Rounding, AbsKeepsIntegers) {
  static_assert(std::is_same_v<decltype(math::abs(-3)), int>);
  EXPECT_EQ(math::abs(-3), 3);
  EXPECT_EQ(math::abs(Ints{{-1, 2}, {0, -4}}), (Ints{{1, 2}, {0, 4}}));
  EXPECT_THROW(math::minus(std::vector{std::numeric_limits<int>::min()}), std::domain_error);
  EXPECT_THROW(math::abs(std::numeric_limits<int>::min()), std::domain_error);
}

TEST(Rounding, ToIntTruncatesWhatFits) {
  EXPECT_EQ(math::to_int(std::vector<std::vector<double>>{{3.9, -3.9}}), (Ints{{3, -3}}));
  EXPECT_EQ(math::to_int(2147483647.5), 2147483647);
  EXPECT_THROW(math::to_int(2147483648.0), std::domain_error);
  EXPECT_THROW(math::to_int(gemel::nan), std::domain_error);
}

TEST(Rounding, StepsDifferAtZeroAndNan) {
  for (const double x : {0.0, gemel::nan}) {
    EXPECT_EQ(math::step(x), 1);
    EXPECT_EQ(math::int_step(x), 0);
  }
  EXPECT_EQ(math::step(-0.5), 0);
  EXPECT_EQ(math::int_step(0.5), 1);
}

}  // namespace
