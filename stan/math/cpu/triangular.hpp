// Triangular solves in place, compiled once. A zero on the diagonal gives infinities or NaN.
#pragma once

#include <stan/math/cpu/panel.hpp>

namespace gemel::host {

// One triangle of a square matrix. The other is never read, nor is a unit diagonal.
struct Triangle {
  ConstPanel matrix;
  bool is_lower = true;
  bool is_unit = false;

  Triangle transposed() const { return {matrix.transposed(), !is_lower, is_unit}; }
};

// b = inverse(t) b. For b inverse(t), transpose both.
GEMEL_API void solve_triangular(const Triangle& t, const Panel<double>& b);

// b = inverse(l) b, for the lower triangle of l and a column-major b.
inline void solve_lower(Span<double> l, double* b, Index cols = 1) {
  solve_triangular({panel_of(l)}, {b, l.rows, cols});
}

// b = inverse(l') b.
inline void solve_lower_transposed(Span<double> l, double* b, Index cols = 1) {
  solve_triangular(Triangle{panel_of(l)}.transposed(), {b, l.rows, cols});
}

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/triangular.cpp>
#endif
