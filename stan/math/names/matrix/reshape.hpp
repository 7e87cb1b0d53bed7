// Conversions between container shapes.
#pragma once

#include <stan/math/cpu/assemble.hpp>
#include <stan/math/names/matrix/sizes.hpp>
#include <stan/math/names/values.hpp>

#include <vector>

namespace gemel {

// The elements of x, taken in column-major order and laid out by columns or by rows.
template <int R, int C, Flat T>
auto reshaped(const T& x, Index rows, Index cols, bool by_columns = true) {
  const Layout layout =
      by_columns ? Layout::by_columns(rows, cols) : Layout::by_columns(cols, rows).transposed();
  const auto arrange = [&](const Layout&) { return layout; };
  if constexpr (Var<ScalarOf<T>>) {
    return container_of_vars<R, C, VarMatrix<T>>(gathered(Grid<VarSpan>{span_of(x), layout}));
  } else if constexpr (Array<T>) {
    return rearranged<R, C>(x, arrange);
  } else if constexpr (std::is_same_v<T, Eigen::Map<Plain<T>>> && (Vector<T> || !T::IsRowMajor)) {
    return rearranged<R, C>(x, arrange);
  } else {
    const Scratch scratch;
    return rearranged<R, C>(elements_of(x), arrange);
  }
}

// Appends the scalars of nested arrays, with the last index moving fastest.
template <class T>
void append_scalars(const T& x, std::vector<ScalarOf<T>>& all) {
  if constexpr (NestedArray<T>) {
    for (const auto& element : x) {
      append_scalars(element, all);
    }
  } else {
    all.insert(all.end(), x.begin(), x.end());
  }
}

}  // namespace gemel

namespace stan::math {

template <gemel::MatrixLike T>
auto transpose(const T& x) {
  return gemel::rearranged<gemel::cols_like<T>, gemel::rows_like<T>>(
      x, [](const gemel::Layout& layout) { return layout.transposed(); });
}

auto to_matrix(const gemel::MatrixLike auto& x) {
  return gemel::reshaped<gemel::Dynamic, gemel::Dynamic>(x, x.rows(), x.cols());
}

// Each element of x becomes a row.
template <gemel::NestedArray T>
auto to_matrix(const T& x) {
  const gemel::Index cols = x.empty() ? 0 : x.front().size();
  return gemel::assemble<gemel::Dynamic, gemel::Dynamic, T>(x.size(), cols, [&](auto& cells) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      check_size_match("to_matrix", "First row", cols, "a later row", x[i].size());
      auto row = gemel::grid_of(x[i]);
      if (row.layout.rows != 1) {
        row.layout = row.layout.transposed();
      }
      gemel::put_grid(cells, i, 0, row);
    }
  });
}

auto to_matrix(const gemel::Flat auto& x, int rows, int cols, int col_major = 1) {
  gemel::check_new_size("to_matrix", "Rows", rows);
  gemel::check_new_size("to_matrix", "Columns", cols);
  check_size_match("to_matrix", "Rows times columns", std::ptrdiff_t{rows} * cols,
                   "number of elements", x.size());
  return gemel::reshaped<gemel::Dynamic, gemel::Dynamic>(x, rows, cols, col_major != 0);
}

auto to_vector(const gemel::Flat auto& x) {
  return gemel::reshaped<gemel::Dynamic, 1>(x, x.size(), 1);
}

auto to_row_vector(const gemel::Flat auto& x) {
  return gemel::reshaped<1, gemel::Dynamic>(x, 1, x.size());
}

template <gemel::Container T>
auto to_array_1d(const T& x) {
  if constexpr (gemel::Array<T>) {
    std::vector<gemel::ScalarOf<T>> all;
    all.reserve(num_elements(x));
    gemel::append_scalars(x, all);
    return all;
  } else {
    return gemel::reshaped<gemel::as_array, gemel::as_array>(x, x.size(), 1);
  }
}

template <gemel::MatrixLike T>
auto to_array_2d(const T& x) {
  const auto& evaluated = to_ref(x);
  std::vector<std::vector<gemel::ScalarOf<T>>> result(x.rows());
  for (gemel::Index i = 0; i < x.rows(); ++i) {
    result[i] = gemel::rearranged<gemel::as_array, gemel::as_array>(
        evaluated, [i](const gemel::Layout& layout) { return layout.block(i, 0, 1, layout.cols); });
  }
  return result;
}

}  // namespace stan::math
