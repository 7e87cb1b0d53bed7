// Small containers for the tests of matrix functions, and a check on a result's shape and values.
#pragma once

#include <test/support/gradient.hpp>

#include <cmath>
#include <vector>

namespace gemel::test {

// Irregular values of both signs, no two alike.
inline Eigen::MatrixXd some_matrix(Index rows, Index cols, double seed = 1) {
  Eigen::MatrixXd x(rows, cols);
  for (Index i = 0; i < x.size(); ++i) {
    x(i) = 2 * std::sin(seed + 0.7 * static_cast<double>(i * i));
  }
  return x;
}

inline Eigen::VectorXd some_vector(Index size, double seed = 2) {
  return some_matrix(size, 1, seed);
}

inline void expect_same_values(Span<double> got, const Eigen::MatrixXd& want) {
  ASSERT_EQ(got.rows, want.rows());
  ASSERT_EQ(got.cols, want.cols());
  for (Index i = 0; i < want.size(); ++i) {
    EXPECT_NEAR(got[i], want(i), 1e-13 * (1 + std::abs(want(i)))) << "element " << i;
  }
}

void expect_matrix(const MatrixLike auto& got, const Eigen::MatrixXd& want) {
  const Scratch scratch;
  expect_same_values(span_of(got), want);
}

// Gives each test a scope of its own on the tape.
class OnTape : public testing::Test {
  stan::math::nested_rev_autodiff scope_;
};

}  // namespace gemel::test
