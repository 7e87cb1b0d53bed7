#ifndef GEMEL_CPU_DIVISION_CPP
#define GEMEL_CPU_DIVISION_CPP
#include <stan/math/cpu/division.hpp>

#include <algorithm>

namespace gemel::host {

GEMEL_API void Division::fill(const Span<double>* dividend) const {
  if (dividend == nullptr) {
    const Scratch scratch;
    copy_panel(factors.transposed_inverse().transposed(), x);
    return;
  }
  std::copy_n(dividend->data, x.size(), x.data);
  const bool on_right = side == DivisorSide::right;
  factors.solve(on_right ? x.transposed() : x, on_right);
}

GEMEL_API void Division::pull_back(const double* x_adjoint) const {
  const Scratch scratch;
  const bool on_right = side == DivisorSide::right;
  const Panel<double> b_adjoint = arena_panel({x_adjoint, x.rows, x.cols});
  factors.solve(on_right ? b_adjoint.transposed() : b_adjoint, !on_right);
  if (b) {
    add_to_adjoints(*b, b_adjoint.data, b_adjoint.size());
  }
  if (!a) {
    return;
  }
  const Index size = factors.triangles.rows;
  const auto negated_product = [&](ConstPanel left, ConstPanel right) {
    const Panel<double> c = arena_zeros(size, size);
    (factors.form == MatrixForm::lower ? add_lower_product : add_panel_product)(c, -1, left, right);
    return c;
  };
  Panel<double> a_adjoint = on_right ? negated_product(x.transposed(), b_adjoint)
                                     : negated_product(b_adjoint, x.transposed());
  if (factors.form == MatrixForm::cholesky_factor) {
    const Panel<double> negated_sum = arena_panel(a_adjoint.transposed());
    for (Index i = 0; i < negated_sum.size(); ++i) {
      negated_sum.data[i] = -negated_sum.data[i] - a_adjoint.data[i];
    }
    a_adjoint = negated_product(negated_sum, factors.triangles);
  }
  if (factors.form == MatrixForm::lower || factors.form == MatrixForm::cholesky_factor) {
    clear_upper(a_adjoint);
  }
  add_to_adjoints(*a, a_adjoint.data, a_adjoint.size());
}

}  // namespace gemel::host
#endif
