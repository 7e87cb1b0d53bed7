// Rectangles of a matrix, and the product that the blocked algorithms are built on.
#pragma once

#include <stan/math/tape/span.hpp>

#include <algorithm>
#include <optional>

namespace gemel::host {

// Part of a column-major matrix, or the transpose of one. So one of the strides is 1.
template <class T>
struct Panel {
  T* data;
  Index rows;
  Index cols;
  Strides strides{1, rows};

  Index size() const { return rows * cols; }
  // The start of a run, which may be empty.
  T* at(Index i, Index j) const { return data + i * strides.row + j * strides.col; }
  T& operator()(Index i, Index j) const { return *at(i, j); }

  Panel block(Index i, Index j, Index row_count, Index col_count) const {
    return {at(i, j), row_count, col_count, strides};
  }
  Panel transposed() const { return {data, cols, rows, {strides.col, strides.row}}; }

  // NOLINTNEXTLINE(google-explicit-constructor)
  operator Panel<const double>() const
    requires std::is_same_v<T, double>
  {
    return {data, rows, cols, strides};
  }
};

using ConstPanel = Panel<const double>;

inline ConstPanel panel_of(Span<double> x) { return {x.data, x.rows, x.cols}; }

// The adjoints of a result, whose slots are consecutive.
inline ConstPanel adjoint_panel(const VarSpan& x) {
  return {tape.adjoints() + x.slots.first, x.rows, x.cols};
}

GEMEL_API void copy_panel(ConstPanel from, Panel<double> to);

// A column-major copy on the arena.
GEMEL_API Panel<double> arena_panel(const ConstPanel& x);

// A column-major matrix of zeros on the arena.
GEMEL_API Panel<double> arena_zeros(Index rows, Index cols);

// scale a b, column-major on the arena.
GEMEL_API Panel<double> arena_product(const ConstPanel& a, const ConstPanel& b, double scale = 1);

// Copies the lower triangle of a square matrix to the upper.
GEMEL_API void mirror_lower(const Panel<double>& x);

// Sets the elements above the diagonal of a column-major matrix to 0.
GEMEL_API void clear_upper(const Panel<double>& x);

// Algorithms unroll their loops over a matrix this small.
inline bool is_tiny(const auto& x) { return x.rows <= 4 && x.cols <= 4; }

// Calls f with a size from 1 to 4 as a constant.
GEMEL_INLINE void with_tiny_size(Index size, auto f) {
  switch (size) {
    case 1:
      return f(std::integral_constant<Index, 1>{});
    case 2:
      return f(std::integral_constant<Index, 2>{});
    case 3:
      return f(std::integral_constant<Index, 3>{});
    default:
      return f(std::integral_constant<Index, 4>{});
  }
}

// c += scale a b. The elements of c are none of those of a or b.
GEMEL_API void add_panel_product(const Panel<double>& c, double scale, const ConstPanel& a,
                                 const ConstPanel& b);

// The same for the lower triangle of a square c. Its other elements are left undefined.
GEMEL_API void add_lower_product(const Panel<double>& c, double scale, const ConstPanel& a,
                                 const ConstPanel& b);

// Where a recursive algorithm cuts `size` > 4 rows, so that the first part fills whole registers.
inline Index panel_split(Index size) { return size > 16 ? (size + 8) / 16 * 8 : size > 8 ? 8 : 4; }

// Covers a lower triangle with blocks of whole columns, each from its first diagonal element down,
// and calls visit(first, rows, cols) for each.
void for_lower_columns(Index size, auto visit) {
  const Index width = size <= 48 ? 12 : size / 96 * 12 + 24;
  for (Index first = 0; first < size; first += width) {
    visit(first, size - first, std::min(width, size - first));
  }
}

// Data or vars, for compiled code that serves both.
struct DenseOperand : Span<double> {
  std::optional<Slots> slots;
};

template <class S>
DenseOperand dense_operand(const S& span) {
  if constexpr (Active<S>) {
    return {span, span.slots};
  } else {
    return {span, {}};
  }
}

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/panel.cpp>
#endif
