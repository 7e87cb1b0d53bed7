// Conversions between container shapes.
#pragma once

#include <stan/math/cpu/elementwise.hpp>
#include <stan/math/cpu/output.hpp>
#include <stan/math/names/checks.hpp>

#include <algorithm>

namespace gemel {

// The elements of x, in column-major order, as an R x C container.
template <int R, int C, Flat T>
auto reshaped(const T& x, Index rows, Index cols) {
  if constexpr (Var<ScalarOf<T>> && R != as_array && !VarMatrix<T>) {
    VarSpan span = span_of(x);
    span.rows = rows;
    span.cols = cols;
    return var_block<R, C>(span);
  } else if constexpr (Var<ScalarOf<T>>) {
    Output<R, C, T> out(rows, cols);
    const VarSpan span = span_of(x);
    std::copy_n(span.data, span.size(), out.data);
    link(span.slots, {}, out.slots(), span.size());
    return out.finish();
  } else if constexpr (R == as_array) {
    return listed(x);
  } else {
    const Scratch scratch;
    Eigen::Matrix<ResultScalar<T>, R, C> result;
    result.resize(rows, cols);
    std::copy_n(elements_of(x).data, rows * cols, result.data());
    return result;
  }
}

}  // namespace gemel

namespace stan::math {

template <gemel::Flat T>
auto to_matrix(const T& x, int rows, int cols) {
  check_nonnegative("to_matrix", "Rows", rows);
  check_nonnegative("to_matrix", "Columns", cols);
  check_size_match("to_matrix", "Rows times columns", std::ptrdiff_t{rows} * cols,
                   "number of elements", x.size());
  return gemel::reshaped<gemel::Dynamic, gemel::Dynamic>(x, rows, cols);
}

auto to_vector(const gemel::Flat auto& x) {
  return gemel::reshaped<gemel::Dynamic, 1>(x, x.size(), 1);
}

auto to_array_1d(const gemel::Flat auto& x) {
  return gemel::reshaped<gemel::as_array, gemel::as_array>(x, x.size(), 1);
}

}  // namespace stan::math
