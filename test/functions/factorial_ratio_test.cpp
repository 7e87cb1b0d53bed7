#include <stan/math/names/functions/factorial_ratio.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

#include <stdexcept>
#include <vector>

GEMEL_TEST_FUNCTION(lchoose, double, double);
GEMEL_TEST_FUNCTION(log_rising_factorial, double, double);
GEMEL_TEST_FUNCTION(log_falling_factorial, double, double);
GEMEL_TEST_FUNCTION(rising_factorial, double, int);
GEMEL_TEST_FUNCTION(falling_factorial, double, int);

using stan::math::choose;
using Ints = std::vector<int>;

TEST(FactorialRatio, HasTheNameThatStancWrites) {
  EXPECT_DOUBLE_EQ(stan::math::binomial_coefficient_log(4, 2), std::log(6));
}

TEST(FactorialRatio, IntsGiveExactInts) {
  EXPECT_EQ(choose(33, 16), 1166803110);
  EXPECT_EQ(choose(2147483647, 2147483646), 2147483647);
  EXPECT_EQ(choose(3, Ints{0, 2, 5}), (Ints{1, 3, 0}));
  EXPECT_EQ(choose(std::vector<Ints>{{4}, {5, 6}}, 2), (std::vector<Ints>{{6}, {10, 15}}));
  EXPECT_EQ(stan::math::rising_factorial(Ints{-3, 2}, 3), (Ints{-6, 24}));
  EXPECT_EQ(stan::math::falling_factorial(5, Ints{2, 6}), (Ints{20, 0}));
}

TEST(FactorialRatio, RejectsWhatAnIntCannotHold) {
  EXPECT_THROW(choose(34, 17), std::domain_error);
  EXPECT_THROW(choose(2000000000, 1000000000), std::domain_error);
  EXPECT_THROW(choose(3, -1), std::domain_error);
  EXPECT_THROW(stan::math::rising_factorial(1, 13), std::domain_error);
}
