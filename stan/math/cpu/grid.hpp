// Reads a container's elements where they are stored, through a window that costs nothing to move.
#pragma once

#include <stan/math/tape/var_matrix.hpp>

#include <algorithm>

namespace gemel {

// Which stored element is at row i and column j.
struct Layout {
  Index rows;
  Index cols;
  Strides strides;
  Index first = 0;

  static Layout by_columns(Index rows, Index cols) { return {rows, cols, {1, rows}}; }

  Index size() const { return rows * cols; }
  Index at(Index i, Index j) const { return first + i * strides.row + j * strides.col; }
  bool is_dense() const { return size() == 0 || strides.is_dense(rows, cols); }

  Layout block(Index i, Index j, Index height, Index width) const {
    return {height, width, strides, height * width == 0 ? 0 : at(i, j)};
  }
  Layout transposed() const { return {cols, rows, {strides.col, strides.row}, first}; }
  Layout diagonal() const { return {std::min(rows, cols), 1, {at(1, 1) - first, 0}, first}; }
  Layout reversed() const {
    return {rows, cols, {-strides.row, -strides.col}, size() == 0 ? 0 : at(rows - 1, cols - 1)};
  }

  // Repeats a single row, a single column or a single element.
  Layout repeated(Index height, Index width) const {
    return {height, width, {rows == 1 ? 0 : strides.row, cols == 1 ? 0 : strides.col}, first};
  }
};

// Store is a pointer to the elements, or a VarSpan. Reading records nothing, so a var read from a
// var_value must be copied before that is next written.
template <class Store>
struct Grid {
  Store store;
  Layout layout;

  auto operator()(Index i, Index j) const {
    if constexpr (std::is_pointer_v<Store>) {
      return store[layout.at(i, j)];
    } else {
      return store.element(layout.at(i, j));
    }
  }

  // Element k of a vector or an array.
  auto operator[](Index k) const { return layout.cols == 1 ? (*this)(k, 0) : (*this)(0, k); }
};

// The grid may point into x, or to a copy on the arena.
template <class T>
GEMEL_INLINE auto grid_of(const T& x) {
  using Pointer = const ScalarOf<T>*;
  if constexpr (Real<T>) {
    return Grid<Pointer>{&x, Layout::by_columns(1, 1)};
  } else if constexpr (VarMatrix<T>) {
    Grid<VarSpan> grid{{}, Layout::by_columns(x.rows(), x.cols())};
    if (!x.is_uninitialized()) {
      grid.store = {{x.val().data()}, Slots::from(x.adj().data() - tape.adjoints())};
      grid.layout.strides = {x.val().rowStride(), x.val().colStride()};
    }
    return grid;
  } else if constexpr (HoldsVarSpan<T> || std::is_same_v<T, VarSpan>) {
    const VarSpan span = span_of(x);
    return Grid<VarSpan>{span, Layout::by_columns(span.rows, span.cols)};
  } else if constexpr (InstanceOf<T, Span>) {
    return Grid<Pointer>{x.data, Layout::by_columns(x.rows, x.cols)};
  } else if constexpr (requires { requires(T::Flags & Eigen::DirectAccessBit) != 0; }) {
    return Grid<Pointer>{x.data(), {x.rows(), x.cols(), {x.rowStride(), x.colStride()}}};
  } else {
    return grid_of(elements_of(x));
  }
}

}  // namespace gemel
