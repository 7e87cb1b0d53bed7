// Names that forward to a function whose own suite sweeps its domain.
#include <stan/math/names/functions/factorial_ratio.hpp>
#include <test/opencl/twin_calls.hpp>

#include <gtest/gtest.h>

namespace gemel::test::twin_calls {
namespace {

TEST(AliasParity, BinomialCoefficientLog) {
  const char* const name = "binomial_coefficient_log";
  const auto f = [](auto put, const auto& n, const auto& k) {
    return math::binomial_coefficient_log(put(n), k);
  };
  for (const Index size : {0, 1, 257}) {
    const VectorXd n = 20 * wave(size, 0).array() + 25;
    expect_twins(sized(name, "n from 5 to 45, k = 2.5", size), move, f, n, 2.5);
  }
  expect_twins(sized(name, "k = -3", 9), move, f, wave(9, 0), -3.0);
}

}  // namespace
}  // namespace gemel::test::twin_calls
