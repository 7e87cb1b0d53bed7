#ifndef GEMEL_NAMES_MATRIX_PRODUCTS_CPP
#define GEMEL_NAMES_MATRIX_PRODUCTS_CPP
#include <stan/math/names/matrix/products.hpp>

namespace gemel {

GEMEL_API void SelfProduct::values(double* y, Span<double> x) {
  // Below this many multiplications, blocking costs more than it saves.
  constexpr Index least_for_blocks = 512;
  if (x.rows * x.size() < least_for_blocks) {
    by_loops(y, x);
    return;
  }
  Eigen::Map<Eigen::MatrixXd> result(y, x.rows, x.rows);
  result.setZero();
  result.selfadjointView<Eigen::Lower>().rankUpdate(x.matrix());
  result.triangularView<Eigen::StrictlyUpper>() = result.transpose();
}

GEMEL_API void SelfProduct::pull_back(const Adjoined& y, const Adjoined& x) {
  const Eigen::Map<const Eigen::MatrixXd> upstream(y.adjoint, y.rows, y.cols);
  double* const both = tape.allocate<double>(y.size());
  Eigen::Map<Eigen::MatrixXd>(both, y.rows, y.cols) = upstream + upstream.transpose();
  double* const increments = tape.allocate<double>(x.size());
  host::multiply_values({both, y.rows, y.cols}, x, increments);
  std::transform(increments, increments + x.size(), x.adjoint, x.adjoint, std::plus<>());
}

}  // namespace gemel
#endif
