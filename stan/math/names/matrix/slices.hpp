// Parts of a container. Indices count from 1, and an empty part may start just past the end.
#pragma once

#include <stan/math/cpu/assemble.hpp>
#include <stan/math/support/error.hpp>

#include <iterator>

namespace gemel {

template <class T>
concept Sequence = Vector<T> || Array<T>;

// Checks that `count` indices from `start` are all in 1..size.
GEMEL_INLINE void check_slice(const char* function, const char* name, Index size, Index start,
                              Index count) {
  if (count < 0) [[unlikely]] {
    reject_value(function, "Length", {}, static_cast<double>(count), "nonnegative");
  }
  if (start < 1 || start + count - 1 > size) [[unlikely]] {
    refuse_index(function, name, size, start < 1 || start > size ? start : start + count - 1);
  }
}

template <int R, int C>
auto block_of(const char* function, const MatrixLike auto& x, Index i, Index j, Index rows,
              Index cols) {
  check_slice(function, "row", x.rows(), i, rows);
  check_slice(function, "column", x.cols(), j, cols);
  return rearranged<R, C>(
      x, [&](const Layout& layout) { return layout.block(i - 1, j - 1, rows, cols); });
}

// An array of unshared copies of these elements.
template <class Iterator>
auto array_from(Iterator first, Iterator last) {
  std::vector<std::iter_value_t<Iterator>> part(first, last);
  if constexpr (has_var_matrix<decltype(part)>) {
    return unshared(part);
  } else {
    return part;
  }
}

template <Sequence T>
auto segment_of(const char* function, const T& x, Index start, Index count) {
  check_slice(function, "element", x.size(), start, count);
  if constexpr (Array<T>) {
    return array_from(x.begin() + (start - 1), x.begin() + (start - 1 + count));
  } else {
    return rearranged<rows_like<T>, cols_like<T>>(x, [&](const Layout& layout) {
      return ColVector<T> ? layout.block(start - 1, 0, count, 1)
                          : layout.block(0, start - 1, 1, count);
    });
  }
}

}  // namespace gemel

namespace stan::math {

auto block(const gemel::MatrixLike auto& x, int i, int j, int rows, int cols) {
  return gemel::block_of<gemel::Dynamic, gemel::Dynamic>("block", x, i, j, rows, cols);
}

auto col(const gemel::MatrixLike auto& x, int j) {
  return gemel::block_of<gemel::Dynamic, 1>("col", x, 1, j, x.rows(), 1);
}

auto row(const gemel::MatrixLike auto& x, int i) {
  return gemel::block_of<1, gemel::Dynamic>("row", x, i, 1, 1, x.cols());
}

auto sub_col(const gemel::MatrixLike auto& x, int i, int j, int rows) {
  return gemel::block_of<gemel::Dynamic, 1>("sub_col", x, i, j, rows, 1);
}

auto sub_row(const gemel::MatrixLike auto& x, int i, int j, int cols) {
  return gemel::block_of<1, gemel::Dynamic>("sub_row", x, i, j, 1, cols);
}

auto diagonal(const gemel::MatrixLike auto& x) {
  return gemel::rearranged<gemel::Dynamic, 1>(
      x, [](const gemel::Layout& layout) { return layout.diagonal(); });
}

auto segment(const gemel::Sequence auto& x, int start, int count) {
  return gemel::segment_of("segment", x, start, count);
}

auto head(const gemel::Sequence auto& x, int count) {
  return gemel::segment_of("head", x, 1, count);
}

auto tail(const gemel::Sequence auto& x, int count) {
  return gemel::segment_of("tail", x, static_cast<gemel::Index>(x.size()) - count + 1, count);
}

template <gemel::Sequence T>
auto reverse(const T& x) {
  if constexpr (gemel::Array<T>) {
    return gemel::array_from(x.rbegin(), x.rend());
  } else {
    return gemel::rearranged<gemel::rows_like<T>, gemel::cols_like<T>>(
        x, [](const gemel::Layout& layout) { return layout.reversed(); });
  }
}

}  // namespace stan::math
