#ifndef GEMEL_CPU_TRIANGULAR_CPP
#define GEMEL_CPU_TRIANGULAR_CPP
#include <stan/math/cpu/triangular.hpp>

#include <stan/math/cpu/dense.hpp>
#include <stan/math/cpu/handover.hpp>

namespace gemel::host {
namespace detail {

// Walks the triangle in the order that it is stored.
inline void solve_one_column(const Triangle& t, double* b) {
  const ConstPanel a = t.matrix;
  for (Index step = 0; step < a.rows; ++step) {
    const Index i = t.is_lower ? step : a.rows - 1 - step;
    if (a.strides.row != 1 && step > 0) {
      const Index first = t.is_lower ? 0 : i + 1;
      b[i] -= dot(a.at(i, first), b + first, step);
    }
    const double x = b[i] = t.is_unit ? b[i] : b[i] / a(i, i);
    if (a.strides.row == 1) {
      const double* const column = a.at(0, i);
      for (Index k = t.is_lower ? i + 1 : 0, end = t.is_lower ? a.rows : i; k < end; ++k) {
        b[k] -= column[k] * x;
      }
    }
  }
}

// One pass over the columns of b, which vectorises if its rows are consecutive.
inline void solve_tiny(const Triangle& t, const Panel<double>& b) {
  with_tiny_size(b.rows, [&]<Index size>(std::integral_constant<Index, size>) {
    double* rows[size];
    double weights[size][size];
    const auto at = [&](Index step) { return t.is_lower ? step : size - 1 - step; };
    for (Index i = 0; i < size; ++i) {
      rows[i] = &b(at(i), 0);
      for (Index k = 0; k <= i; ++k) {
        weights[i][k] = k == i && t.is_unit ? 1 : t.matrix(at(i), at(k));
      }
    }
    const auto solve_column = [&](Index offset) {
      double x[size];
      for (Index i = 0; i < size; ++i) {
        x[i] = rows[i][offset];
        for (Index k = 0; k < i; ++k) {
          x[i] -= weights[i][k] * x[k];
        }
        rows[i][offset] = x[i] /= weights[i][i];
      }
    };
    const Index cols = b.cols;
    if (b.strides.col == 1 && cols >= 4) {
      for (Index j = 0; j < cols; ++j) {
        solve_column(j);
      }
    } else {
      for (Index j = 0; j < cols; ++j) {
        solve_column(j * b.strides.col);
      }
    }
  });
}

// The elements of each row of b are consecutive, so all of the work vectorises along them.
inline void solve_by_rows(const Triangle& t, Panel<double> b) {
  const Index size = b.rows;
  if (size > 4) {
    const Index head = panel_split(size);
    const Index first = t.is_lower ? 0 : size - head;
    const Index second = t.is_lower ? head : 0;
    const Panel<double> solved = b.block(first, 0, head, b.cols);
    const Panel<double> rest = b.block(second, 0, size - head, b.cols);
    solve_by_rows({t.matrix.block(first, first, head, head), t.is_lower, t.is_unit}, solved);
    add_panel_product(rest, -1, t.matrix.block(second, first, rest.rows, head), solved);
    solve_by_rows({t.matrix.block(second, second, rest.rows, rest.rows), t.is_lower, t.is_unit},
                  rest);
    return;
  }
  solve_tiny(t, b);
}

}  // namespace detail

GEMEL_API void solve_triangular(const Triangle& t, const Panel<double>& b) {
  if (b.size() == 0 ||
      (b.rows > largest_kept_order && hand_over_solve(t.matrix, t.is_lower, t.is_unit, b))) {
    return;
  }
  if (b.rows <= 4) {
    detail::solve_tiny(t, b);
  } else if (b.strides.row == 1 && b.cols < 4) {
    for (Index j = 0; j < b.cols; ++j) {
      detail::solve_one_column(t, b.at(0, j));
    }
  } else if (b.strides.col == 1) {
    detail::solve_by_rows(t, b);
  } else {
    const Scratch scratch;
    const Panel<double> rows = arena_panel(b.transposed()).transposed();
    detail::solve_by_rows(t, rows);
    copy_panel(rows, b);
  }
}

}  // namespace gemel::host
#endif
