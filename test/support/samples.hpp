// Fixed arguments, and comparisons of whole containers.
#pragma once

#include <test/support/errors.hpp>
#include <test/support/gradient.hpp>

#include <cmath>
#include <vector>

namespace gemel::test {

// Irregular values in [-1, 1].
inline Eigen::VectorXd wavy(Index size) {
  return Eigen::VectorXd::NullaryExpr(
      size, [](Index i) { return std::sin(1 + 2.5 * static_cast<double>(i)); });
}

inline Eigen::MatrixXd wavy(Index rows, Index cols) {
  return wavy(rows * cols).reshaped(rows, cols);
}

// Values in [-1, 1] that make a matrix of full rank, which wavy() does not.
inline  // Full rank, with a condition number that lets the tolerances be tight.
    Eigen::MatrixXd scattered_numbers(Index rows, Index cols, double seed = 1) {
  return Eigen::MatrixXd::NullaryExpr(rows, cols, [=](Index i, Index j) {
    return std::sin(seed * static_cast<double>((i + 1) * (i + 3 * j + 2) + j * j));
  });
}

inline Eigen::VectorXd vector_of(const std::vector<double>& x) {
  return Eigen::Map<const Eigen::VectorXd>(x.data(), static_cast<Index>(x.size()));
}

std::vector<double> flat_values(const auto& x) {
  std::vector<double> all;
  flatten(stan::math::value_of(x), all);
  return all;
}

// Compares in column-major order. Infinities must be equal.
inline void expect_close(const std::vector<double>& found, const std::vector<double>& wanted,
                         double tolerance = 1e-14) {
  ASSERT_EQ(found.size(), wanted.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (std::isinf(wanted[i])) {
      EXPECT_EQ(found[i], wanted[i]) << "element " << i;
    } else {
      EXPECT_NEAR(found[i], wanted[i], tolerance * (1 + std::abs(wanted[i]))) << "element " << i;
    }
  }
}

}  // namespace gemel::test
