// Dense kernels on column-major doubles, compiled once.
#pragma once

#include <stan/math/tape/span.hpp>

namespace gemel::host {

// Rows [first, first + count) of a matrix.
struct RowRange {
  Span<double> matrix;
  Index first;
  Index count;
};

GEMEL_API double add_up(const double* x, Index count);
GEMEL_API double dot(const double* x, const double* y, Index count);

// y += A x.
GEMEL_API void add_product(const RowRange& a, const double* x, double* y);

// y += A' x.
GEMEL_API void add_transposed_product(const RowRange& a, const double* x, double* y);

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/dense.cpp>
#endif
