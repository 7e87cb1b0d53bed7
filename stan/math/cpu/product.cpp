#ifndef GEMEL_CPU_PRODUCT_CPP
#define GEMEL_CPU_PRODUCT_CPP
#include <stan/math/cpu/product.hpp>

#include <algorithm>

namespace gemel::host {
namespace detail {

// Calls add(target), which adds to a matrix of this shape, so that the sum reaches these slots.
template <class Add>
void add_through(Slots slots, Index rows, Index cols, Add add) {
  const Scratch scratch;
  double* target = tape.adjoints() + slots.first;
  if (!slots.is_consecutive()) {
    target = tape.allocate<double>(rows * cols);
    std::fill_n(target, rows * cols, 0.0);
  }
  add(Eigen::Map<Eigen::MatrixXd>(target, rows, cols));
  if (!slots.is_consecutive()) {
    add_to_adjoints(slots, target, rows * cols);
  }
}

}  // namespace detail

GEMEL_API void multiply_values(Span<double> a, Span<double> b, double* c) {
  if (b.cols == 1) {
    std::fill_n(c, a.rows, 0.0);
    add_product({a, 0, a.rows}, b.data, c);
  } else {
    Eigen::Map<Eigen::MatrixXd>(c, a.rows, b.cols).noalias() = a.matrix() * b.matrix();
  }
}

GEMEL_API void pull_back_left(Slots a, Span<double> b, Span<double> c_adjoint) {
  detail::add_through(a, c_adjoint.rows, b.rows, [&](Eigen::Map<Eigen::MatrixXd> target) {
    if (b.cols == 1) {
      for (Index j = 0; j < b.rows; ++j) {
        target.col(j) += b[j] * c_adjoint.matrix().col(0);
      }
    } else {
      target.noalias() += c_adjoint.matrix() * b.matrix().transpose();
    }
  });
}

GEMEL_API void pull_back_right(Span<double> a, Slots b, Span<double> c_adjoint) {
  detail::add_through(b, a.cols, c_adjoint.cols, [&](Eigen::Map<Eigen::MatrixXd> target) {
    if (c_adjoint.cols == 1) {
      add_transposed_product({a, 0, a.rows}, c_adjoint.data, target.data());
    } else {
      target.noalias() += a.matrix().transpose() * c_adjoint.matrix();
    }
  });
}

}  // namespace gemel::host
#endif
