// A square matrix in a form that solves linear systems, compiled once.
#pragma once

#include <stan/math/cpu/matrix_form.hpp>
#include <stan/math/cpu/triangular.hpp>

namespace gemel::host {

struct Factors {
  MatrixForm form;
  ConstPanel triangles;
  const Index* pivots = nullptr;  // of a general matrix: step i exchanged rows i and pivots[i]

  // The factors are on the arena, or else are x itself.
  GEMEL_API static Factors of(const char* function, MatrixForm form, const Span<double>& x);

  // b = inverse(a) b, or inverse(a') b. A singular matrix gives infinities or NaN.
  GEMEL_API void solve(const Panel<double>& b, bool transposed) const;

  // The transpose of the inverse, on the arena.
  GEMEL_API Panel<double> transposed_inverse() const;

  // The log of the determinant's absolute value.
  GEMEL_API double log_determinant() const;

  // Of a general matrix. Its partials are the cofactors, which go on the arena.
  GEMEL_API double determinant() const;
  GEMEL_API const double* cofactors() const;
};

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/factors.cpp>
#endif
