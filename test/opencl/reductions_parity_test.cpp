// Reductions, and the operators that take a container and a scalar.
#include <stan/math/names/matrix/dot_products.hpp>
#include <stan/math/names/matrix/norms.hpp>
#include <stan/math/names/matrix/reductions.hpp>
#include <test/opencl/twin_calls.hpp>
#include <test/support/parity_record.hpp>

#include <gtest/gtest.h>

namespace gemel::test::twin_calls {
namespace {

void expect_on_vectors(const char* name, auto f) {
  for (const Index n : sizes) {
    const VectorXd x = wave(n, 0).array() + 2;
    expect_twins(sized(name, "values from 1 to 3", n), move, f, x);
  }
  for (const double special : {nan, inf, -inf}) {
    VectorXd x = wave(11, 0);
    x[6] = special;
    expect_twins(sized(name, "one " + shortest_text(special), x.size()), move, f, x);
  }
}

void expect_on_pairs(const char* name, auto f) {
  for (const Index n : sizes) {
    expect_twins(sized(name, "two vectors", n), move, f, wave(n, 0), wave(n, 1));
  }
  for (const double special : {nan, inf, -inf}) {
    VectorXd x = wave(11, 0);
    x[6] = special;
    expect_twins(sized(name, "one " + shortest_text(special), x.size()), move, f, x, wave(11, 1));
  }
  expect_twins(sized(name, "unequal sizes", 3), move, f, wave(3, 0), wave(4, 1));
}

TEST(ReductionParity, Sum) {
  expect_on_vectors("sum", [](auto put, const auto& x) { return math::sum(put(x)); });
}

TEST(ReductionParity, Mean) {
  expect_on_vectors("mean", [](auto put, const auto& x) { return math::mean(put(x)); });
}

TEST(ReductionParity, Variance) {
  expect_on_vectors("variance", [](auto put, const auto& x) { return math::variance(put(x)); });
}

TEST(ReductionParity, Norms) {
  expect_on_vectors("dot_self", [](auto put, const auto& x) { return math::dot_self(put(x)); });
  expect_on_vectors("norm1", [](auto put, const auto& x) { return math::norm1(put(x)); });
}

TEST(ReductionParity, TwoVectors) {
  expect_on_pairs("dot_product", [](auto put, const auto& x, const auto& y) {
    return math::dot_product(put(x), put(y));
  });
  expect_on_pairs("squared_distance", [](auto put, const auto& x, const auto& y) {
    return math::squared_distance(put(x), put(y));
  });
}

TEST(OperatorParity, Divide) {
  const auto f = [](auto put, const auto& x, const auto& y) { return math::divide(put(x), y); };
  for (const Index n : {0, 1, 257}) {
    for (const double y : {-1.7, 1e-100, 0.0, inf, nan}) {
      expect_twins(sized("divide", "by " + shortest_text(y), n), move, f, wave(n, 0), y);
    }
  }
}

}  // namespace
}  // namespace gemel::test::twin_calls
