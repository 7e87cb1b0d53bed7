#ifndef GEMEL_NAMES_MULTIVARIATE_FACTORS_CPP
#define GEMEL_NAMES_MULTIVARIATE_FACTORS_CPP
#include <stan/math/names/multivariate/factors.hpp>

#include <algorithm>

namespace gemel::host {

GEMEL_API void whiten_columns(const Span<double>& l, const Span<double>& x, double* z,
                              double* squares) {
  std::copy_n(x.data, x.size(), z);
  solve_lower(l, z, x.cols);
  for (Index n = 0; n < x.cols; ++n) {
    double* const column = z + n * x.rows;
    squares[n] = dot(column, column, x.rows);
    if (!(squares[n] < inf)) [[unlikely]] {
      squares[n] = inf;
      std::fill_n(column, x.rows, 0.0);
    }
  }
}

// The adjoint of x is w = inverse(l') times that of z, and the adjoint of l is -w z'.
GEMEL_API void pull_back_whitening(const DenseOperand& l, const DenseOperand& z,
                                   const double* adjoint) {
  const Scratch scratch;
  const Panel<double> w{tape.allocate<double>(z.size()), z.rows, z.cols};
  for (Index n = 0; n < z.cols; ++n) {
    for (Index i = n * z.rows; i < (n + 1) * z.rows; ++i) {
      w.data[i] = 2 * adjoint[n] * z[i];
    }
  }
  solve_lower_transposed(l, w.data, w.cols);
  if (z.slots) {
    add_to_adjoints(*z.slots, w.data, w.size());
  }
  if (l.slots && l.slots->is_consecutive() && z.cols == 1) {
    for (Index j = 0; j < l.cols; ++j) {
      double* const column = tape.adjoints() + l.slots->first + j * l.rows;
      const double weight = z[j];
      for (Index i = j; i < l.rows; ++i) {
        column[i] -= w.data[i] * weight;
      }
    }
  } else if (l.slots) {
    const Panel<double> increments = arena_zeros(l.rows, l.cols);
    add_lower_product(increments, -1, w, panel_of(z).transposed());
    clear_upper(increments);
    add_to_adjoints(*l.slots, increments.data, l.size());
  }
}

}  // namespace gemel::host
#endif
