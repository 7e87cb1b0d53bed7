// Sparse matrices in Stan's compressed row storage: values w, their columns v, and where each row
// starts, u. Both count from 1. Entries with the same row and column add up.
#pragma once

#include <stan/math/cpu/sparse.hpp>
#include <stan/math/names/matrix/sizes.hpp>

#include <algorithm>
#include <tuple>
#include <vector>

namespace gemel {

struct CsrPattern {
  Index rows;
  const int* columns;
  const int* starts;

  // Calls visit(k, i, j) for entry k, which is at row i and column j.
  void for_each(auto visit) const {
    for (Index i = 0; i < rows; ++i) {
      for (Index k = starts[i] - 1; k < starts[i + 1] - 1; ++k) {
        visit(k, i, Index{columns[k]} - 1);
      }
    }
  }
};

// Checks the indices. If `lasting`, the pattern lasts until the reverse sweep.
template <bool lasting>
CsrPattern csr_pattern(const char* function, int rows, int cols, Index entries,
                       const std::vector<int>& v, const std::vector<int>& u) {
  using stan::math::check_size_match;
  check_new_size(function, "Rows", rows);
  check_new_size(function, "Columns", cols);
  check_size_match(function, "w", entries, "v", size_of(v));
  check_size_match(function, "u", size_of(u), "rows plus 1", Index{rows} + 1);
  if (u.front() != 1 || u.back() != entries + 1 || !std::is_sorted(u.begin(), u.end())) {
    refuse_argument(function, "u", "must rise from 1 to the size of w plus 1, and never fall!");
  }
  int least = 1;
  int most = cols;
  for (const int column : v) {
    least = std::min(least, column);
    most = std::max(most, column);
  }
  if (least < 1 || most > cols) {
    refuse_index(function, "column", cols, least < 1 ? least : most);
  }
  if constexpr (lasting) {
    return {rows, lasting_span(v).data, lasting_span(u).data};
  } else {
    return {rows, v.data(), u.data()};
  }
}

}  // namespace gemel

namespace stan::math {

template <gemel::MatrixLike T>
auto csr_extract(const T& x) {
  const gemel::Scratch<!gemel::Var<gemel::ScalarOf<T>>> scratch;
  const auto grid = gemel::grid_of(x);
  std::vector<int> v;
  std::vector<int> u{1};
  for (gemel::Index i = 0; i < x.rows(); ++i) {
    for (gemel::Index j = 0; j < x.cols(); ++j) {
      if (gemel::plain_value(grid(i, j)) != 0) {
        v.push_back(static_cast<int>(j) + 1);
      }
    }
    u.push_back(static_cast<int>(v.size()) + 1);
  }
  auto w = gemel::assemble<gemel::Dynamic, 1, T>(v.size(), 1, [&](auto& cells) {
    gemel::CsrPattern{x.rows(), v.data(), u.data()}.for_each(
        [&](gemel::Index k, gemel::Index i, gemel::Index j) { cells.put(k, 0, grid(i, j)); });
  });
  return std::tuple{gemel::Plain<decltype(w)>(std::move(w)), std::move(v), std::move(u)};
}

auto csr_extract_w(const gemel::MatrixLike auto& x) { return std::get<0>(csr_extract(x)); }

std::vector<int> csr_extract_v(const gemel::MatrixLike auto& x) {
  return std::get<1>(csr_extract(x));
}

std::vector<int> csr_extract_u(const gemel::MatrixLike auto& x) {
  return std::get<2>(csr_extract(x));
}

template <gemel::Vector W>
auto csr_to_dense_matrix(int rows, int cols, const W& w, const std::vector<int>& v,
                         const std::vector<int>& u) {
  const auto pattern = gemel::csr_pattern<gemel::Var<gemel::ScalarOf<W>>>(
      "csr_to_dense_matrix", rows, cols, w.size(), v, u);
  return gemel::apply_operation<gemel::Dynamic, gemel::Dynamic>(
      gemel::SparseToDense<gemel::CsrPattern>{pattern, cols}, rows, cols, w);
}

template <gemel::Vector W, gemel::Vector B>
auto csr_matrix_times_vector(int rows, int cols, const W& w, const std::vector<int>& v,
                             const std::vector<int>& u, const B& b) {
  constexpr const char* function = "csr_matrix_times_vector";
  const auto pattern = gemel::csr_pattern<gemel::Var<gemel::ResultScalar<W, B>>>(
      function, rows, cols, w.size(), v, u);
  check_size_match(function, "Columns", cols, "the vector", b.size());
  return gemel::apply_operation<gemel::Dynamic, 1>(
      gemel::SparseTimesDense<gemel::CsrPattern>{pattern, cols, 1}, rows, 1, w, b);
}

}  // namespace stan::math
