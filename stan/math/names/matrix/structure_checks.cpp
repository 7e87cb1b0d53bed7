#ifndef GEMEL_NAMES_MATRIX_STRUCTURE_CHECKS_CPP
#define GEMEL_NAMES_MATRIX_STRUCTURE_CHECKS_CPP
#include <stan/math/names/matrix/structure_checks.hpp>

#include <cmath>

namespace gemel {

GEMEL_API void check_square(const char* function, const Path& name, Index rows, Index cols) {
  if (rows != cols) {
    refuse_argument(
        function, name.text().c_str(),
        "is " + std::to_string(rows) + " by " + std::to_string(cols) + ", but must be square!");
  }
}

GEMEL_API void check_symmetric(const char* function, const Path& name, const Span<double>& x) {
  const auto a = x.matrix();
  for (Index j = 0; j < x.cols; ++j) {
    for (Index i = j + 1; i < x.rows; ++i) {
      if (!(std::abs(a(i, j) - a(j, i)) <= constraint_tolerance)) {
        reject_value(function, name.text().c_str(), {i, j}, a(i, j),
                     "equal to its mirror image, {}", a(j, i));
      }
    }
  }
}

GEMEL_API void check_lower_triangular(const char* function, const Path& name,
                                      const Span<double>& x) {
  const auto a = x.matrix();
  for (Index j = 1; j < x.cols; ++j) {
    const Index above = std::min(j, x.rows);
    Index broken = 0;
    for (Index i = 0; i < above; ++i) {
      broken += a(i, j) != 0 ? 1 : 0;
    }
    for (Index i = 0; broken > 0 && i < above; ++i) {
      if (a(i, j) != 0) {
        reject_value(function, name.text().c_str(), {i, j}, a(i, j),
                     "0 in a lower triangular matrix");
      }
    }
  }
}

GEMEL_API void check_pos_definite(const char* function, const Path& name, const Span<double>& x) {
  check_symmetric(function, name, x);
  const Scratch scratch;
  Eigen::Map<Eigen::MatrixXd> copy(tape.allocate<double>(x.size()), x.rows, x.cols);
  copy = x.matrix();
  const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> factor(copy);
  if (factor.info() != Eigen::Success || !factor.matrixLLT().diagonal().allFinite()) {
    reject_argument(function, name.text().c_str(), "is not positive definite!");
  }
}

}  // namespace gemel
#endif
