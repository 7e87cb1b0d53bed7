#ifndef GEMEL_NAMES_MATRIX_STRUCTURE_CHECKS_CPP
#define GEMEL_NAMES_MATRIX_STRUCTURE_CHECKS_CPP
#include <stan/math/names/matrix/structure_checks.hpp>

#include <cmath>

namespace gemel {

GEMEL_API void check_symmetric(const char* function, const char* name, Span<double> x) {
  const auto a = x.matrix();
  for (Index j = 0; j < x.cols; ++j) {
    for (Index i = j + 1; i < x.rows; ++i) {
      if (!(std::abs(a(i, j) - a(j, i)) <= constraint_tolerance)) {
        reject_value(function, name, {i, j}, a(i, j), "equal to its mirror image, {}", a(j, i));
      }
    }
  }
}

GEMEL_API void check_lower_triangular(const char* function, const char* name, Span<double> x) {
  const auto a = x.matrix();
  for (Index j = 1; j < x.cols; ++j) {
    for (Index i = 0; i < std::min(j, x.rows); ++i) {
      if (a(i, j) != 0) {
        reject_value(function, name, {i, j}, a(i, j), "0 in a lower triangular matrix");
      }
    }
  }
}

GEMEL_API void check_pos_definite(const char* function, const char* name, Span<double> x) {
  check_symmetric(function, name, x);
  const Eigen::LLT<Eigen::MatrixXd> factor(x.matrix());
  if (factor.info() != Eigen::Success || !factor.matrixLLT().diagonal().allFinite()) {
    reject_argument(function, name, "is not positive definite!");
  }
}

}  // namespace gemel
#endif
