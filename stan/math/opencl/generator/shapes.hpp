// Broadcasts, reductions and indexing that have no name in Stan. Indices count from 1, as Stan's
// do.
#pragma once

#include <stan/math/opencl/generator/expression.hpp>

#include <string>

namespace gemel::opencl {

inline void check_extent(const char* function, const char* name, Index size) {
  if (size < 0) {
    reject_value(function, name, {}, static_cast<double>(size), "nonnegative");
  }
}

// A scalar, a single row or a single column, repeated to fill this shape. Nothing is copied.
template <Flat T>
Expression<MovedScalar<T>> broadcast(const T& x, Index rows, Index cols) {
  check_extent("broadcast", "Rows", rows);
  check_extent("broadcast", "Columns", cols);
  const Tree tree = tree_of(x);
  if (tree.rows() != 1 && tree.rows() != rows) {
    refuse_sizes("broadcast", "Rows of the argument", tree.rows(), "rows of the result", rows);
  }
  if (tree.cols() != 1 && tree.cols() != cols) {
    refuse_sizes("broadcast", "Columns of the argument", tree.cols(), "columns of the result",
                 cols);
  }
  return Expression<MovedScalar<T>>(tree.repeated({rows, cols}));
}

// The number of each element's row, or of its column.
inline Expression<double> row_index(Index rows, Index cols) {
  return Expression<double>(Tree::counting(broadcast(0.0, rows, cols), 1, 1, 0));
}
inline Expression<double> col_index(Index rows, Index cols) {
  return Expression<double>(Tree::counting(broadcast(0.0, rows, cols), 1, 0, 1));
}

template <class T>
Expression<ResultScalar<T>> reduce_lines(const T& x, Over over, Combine combine) {
  return Expression<ResultScalar<T>>(reduced(tree_of(x), over, combine));
}

// A vector with an element for each row.
auto rowwise_sum(const DeviceMatrix auto& x) {
  return reduce_lines(x, Over::each_row, Combine::sum);
}
auto rowwise_prod(const DeviceMatrix auto& x) {
  return reduce_lines(x, Over::each_row, Combine::product);
}
auto rowwise_min(const DeviceMatrix auto& x) {
  return reduce_lines(x, Over::each_row, Combine::least);
}
auto rowwise_max(const DeviceMatrix auto& x) {
  return reduce_lines(x, Over::each_row, Combine::greatest);
}

// A row vector with an element for each column.
auto colwise_sum(const DeviceMatrix auto& x) {
  return reduce_lines(x, Over::each_column, Combine::sum);
}
auto colwise_prod(const DeviceMatrix auto& x) {
  return reduce_lines(x, Over::each_column, Combine::product);
}
auto colwise_min(const DeviceMatrix auto& x) {
  return reduce_lines(x, Over::each_column, Combine::least);
}
auto colwise_max(const DeviceMatrix auto& x) {
  return reduce_lines(x, Over::each_column, Combine::greatest);
}

// The elements of x at these column-major indices, in the shape of the indices.
template <Container T, Container Indices>
  requires DeviceOperands<T, Indices> && Integer<ScalarOf<Indices>>
Expression<MovedScalar<T>> gather(const T& x, const Indices& indices) {
  return Expression<MovedScalar<T>>(gathered(tree_of(x), tree_of(indices)));
}

// A vector of this size, whose element k is the sum of the values that have the index k.
template <Container T, Container Indices>
  requires DeviceOperands<T, Indices> && Integer<ScalarOf<Indices>>
Expression<ResultScalar<T>> scatter_add(const T& values, const Indices& indices, Index size) {
  check_extent("scatter_add", "Size", size);
  if (size_of(values) != size_of(indices)) {
    refuse_sizes("scatter_add", "Values", size_of(values), "indices", size_of(indices));
  }
  return Expression<ResultScalar<T>>(scattered(tree_of(values), tree_of(indices), size));
}

}  // namespace gemel::opencl
