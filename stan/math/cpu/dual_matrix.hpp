// A forward-mode matrix as two matrices of the scalar one level down, so that a derivative can be
// stated in whole-matrix operations.
#pragma once

#include <stan/math/cpu/product.hpp>

namespace gemel::host {

template <class S>
using MatrixOf = Eigen::Matrix<S, Dynamic, Dynamic>;

template <class S>
MatrixOf<S> matrix_product(const MatrixOf<S>& a, const MatrixOf<S>& b) {
  return product("multiply", a, b);
}

template <Forward D>
struct DualMatrix {
  using Scalar = typename D::Scalar;
  MatrixOf<Scalar> values;
  MatrixOf<Scalar> tangents;

  template <EigenObject T>
  static DualMatrix split(const T& x) {
    const MatrixOf<ScalarOf<T>>& whole = x;
    return {whole.unaryExpr([](const auto& e) { return widen<D>(e).val_; }),
            whole.unaryExpr([](const auto& e) { return widen<D>(e).d_; })};
  }

  MatrixOf<D> joined() const {
    return values.binaryExpr(tangents, [](const Scalar& v, const Scalar& t) { return D(v, t); });
  }
};

}  // namespace gemel::host
