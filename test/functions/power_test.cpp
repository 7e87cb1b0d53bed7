#include <stan/math/names/functions/circular.hpp>
#include <stan/math/names/functions/power.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

GEMEL_TEST_FUNCTION(exp, double);
GEMEL_TEST_FUNCTION(expm1, double);
GEMEL_TEST_FUNCTION(exp2, double);
GEMEL_TEST_FUNCTION(log, double);
GEMEL_TEST_FUNCTION(log2, double);
GEMEL_TEST_FUNCTION(log10, double);
GEMEL_TEST_FUNCTION(log1p, double);
GEMEL_TEST_FUNCTION(sqrt, double);
GEMEL_TEST_FUNCTION(cbrt, double);
GEMEL_TEST_FUNCTION(square, double);
GEMEL_TEST_FUNCTION(sin, double);
GEMEL_TEST_FUNCTION(cos, double);
GEMEL_TEST_FUNCTION(tan, double);
GEMEL_TEST_FUNCTION(pow, double, double);
GEMEL_TEST_FUNCTION(multiply_log, double, double);
GEMEL_TEST_FUNCTION(lmultiply, double, double);
GEMEL_TEST_FUNCTION(inv, double);
GEMEL_TEST_FUNCTION(inv_sqrt, double);
GEMEL_TEST_FUNCTION(inv_square, double);
GEMEL_TEST_FUNCTION(hypot, double, double);
GEMEL_TEST_FUNCTION(ldexp, double, int);

TEST(Log10, IsExactAtPowersOfTen) {
  double power = 1;
  for (int exponent = 0; exponent <= 22; ++exponent, power *= 10) {
    EXPECT_EQ(stan::math::log10(power), exponent);
  }
}

namespace {

// Doubles of every size and sign, with the ends of each fast path among them.
std::vector<double> points_of_every_size() {
  std::mt19937_64 bits(1);
  std::vector<double> points;
  for (int i = 0; i < 20000; ++i) {
    const double unit = std::uniform_real_distribution<>(-1, 1)(bits);
    points.insert(points.end(), {unit, 1 + unit / 2, 750 * unit});
    points.push_back(std::bit_cast<double>(bits() & ~(std::uint64_t{1} << 52U)));
  }
  for (const double end : {0.0, 1.0, 708.0, 1e300, DBL_MIN, DBL_MAX, HUGE_VAL, std::nan("")}) {
    points.insert(points.end(), {end, -end, std::nextafter(end, 0), -std::nextafter(end, 0)});
  }
  return points;
}

void expect_within_two_ulp(gemel::host::Pack (*f)(gemel::host::Pack),
                           long double (*exact)(long double)) {
  using gemel::host::Pack;
  const std::vector<double> points = points_of_every_size();
  for (std::ptrdiff_t i = 0; i < std::ssize(points); ++i) {
    const std::ptrdiff_t place = i % Pack::width;
    const double got = f(Pack::load(&points[i - place])).elements()[place];
    const auto want = static_cast<double>(exact(points[i]));
    if (std::isnan(want)) {
      ASSERT_TRUE(std::isnan(got)) << points[i];
      continue;
    }
    ASSERT_LE(std::abs(std::bit_cast<std::int64_t>(std::abs(got)) -
                       std::bit_cast<std::int64_t>(std::abs(want))),
              2)
        << points[i];
    ASSERT_EQ(std::signbit(got), std::signbit(want)) << points[i];
    ASSERT_EQ(got, f(points[i]).elements()[0]) << "depends on the neighbours of " << points[i];
  }
}

}  // namespace

TEST(PackPrimitives, AreWithinTwoUlp) {
  expect_within_two_ulp(gemel::host::exp, expl);
  expect_within_two_ulp(gemel::host::log, logl);
  expect_within_two_ulp(gemel::host::log1p, log1pl);
}

TEST(RememberedLog, IsTheLogWhateverCameBefore) {
  const std::vector<double> points = points_of_every_size();
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (const double x : {points[i], points[i / 100], points[i]}) {
      const double got = gemel::host::log(x);
      ASSERT_TRUE(x >= 0 ? got == std::log(x) : std::isnan(got)) << x;
    }
  }
}
