// Eigen's sparse matrices, in row or column storage: products and conversions.
#pragma once

#include <stan/math/cpu/product.hpp>
#include <stan/math/names/matrix/csr.hpp>
#include <stan/math/names/matrix/reshape.hpp>

#include <Eigen/SparseCore>

#include <algorithm>
#include <tuple>
#include <vector>

namespace gemel {

template <class T>
concept HostSparse = Sparse<T> && !OnDevice<T>;

// The row and column of each entry.
struct CoordinatePattern {
  Index rows;
  Index count;
  int* row_of;
  int* column_of;

  void for_each(auto visit) const {
    for (Index k = 0; k < count; ++k) {
      visit(k, Index{row_of[k]}, Index{column_of[k]});
    }
  }
};

// The stored entries of a matrix, map or expression, on the arena.
template <class S>
struct SparseEntries {
  CoordinatePattern pattern;
  S* values;

  template <HostSparse T>
  explicit SparseEntries(const T& x) {
    const Eigen::Ref<const Eigen::SparseMatrix<S, T::IsRowMajor ? Eigen::RowMajor : Eigen::ColMajor,
                                               typename T::StorageIndex>>
        stored(x);
    const Index count = stored.nonZeros();
    pattern = {x.rows(), count, tape.allocate<int>(count), tape.allocate<int>(count)};
    values = tape.allocate<S>(count);
    for (Index line = 0, k = 0; line < stored.outerSize(); ++line) {
      for (Eigen::InnerIterator entry(stored, line); entry; ++entry, ++k) {
        pattern.row_of[k] = static_cast<int>(entry.row());
        pattern.column_of[k] = static_cast<int>(entry.col());
        values[k] = entry.value();
      }
    }
  }

  auto vector() const { return Span<S>{values, pattern.count}.matrix(); }
};

}  // namespace gemel

namespace stan::math {

template <gemel::HostSparse A, gemel::MatrixLike B>
auto multiply(const A& a, const B& b) {
  gemel::host::check_product_sizes("multiply", a.cols(), b.rows());
  const gemel::ScratchFor<A, B> scratch;
  const gemel::SparseEntries<gemel::ScalarOf<A>> entries(a);
  return gemel::apply_operation<gemel::Dynamic, gemel::cols_like<B>>(
      gemel::SparseTimesDense<gemel::CoordinatePattern>{entries.pattern, b.rows(), b.cols()},
      a.rows(), b.cols(), entries.vector(), b);
}

template <gemel::MatrixLike A, gemel::HostSparse B>
auto multiply(const A& a, const B& b) {
  gemel::host::check_product_sizes("multiply", a.cols(), b.rows());
  return transpose(multiply(b.transpose(), transpose(a)));
}

// The result is sparse, and stored as a is.
template <gemel::HostSparse A, gemel::HostSparse B>
auto multiply(const A& a, const B& b) {
  using S = gemel::ResultScalar<A, B>;
  using Result = Eigen::SparseMatrix<S, A::IsRowMajor ? Eigen::RowMajor : Eigen::ColMajor>;
  gemel::host::check_product_sizes("multiply", a.cols(), b.rows());
  return Result(Result(a.template cast<S>()) * Result(b.template cast<S>()));
}

template <gemel::HostSparse T>
auto to_matrix(const T& x) {
  const gemel::ScratchFor<T> scratch;
  const gemel::SparseEntries<gemel::ScalarOf<T>> entries(x);
  return gemel::apply_operation<gemel::Dynamic, gemel::Dynamic>(
      gemel::SparseToDense<gemel::CoordinatePattern>{entries.pattern, x.cols()}, x.rows(), x.cols(),
      entries.vector());
}

// Stan's three arrays, with every stored entry, even a zero.
template <gemel::HostSparse T>
auto csr_extract(const T& x) {
  using S = gemel::ScalarOf<T>;
  Eigen::SparseMatrix<S, Eigen::RowMajor> by_rows = x;
  by_rows.makeCompressed();
  const auto from_one = [](const int* indices, gemel::Index count) {
    std::vector<int> all(count);
    std::transform(indices, indices + count, all.begin(), [](int index) { return index + 1; });
    return all;
  };
  return std::tuple{Eigen::Matrix<S, gemel::Dynamic, 1>(by_rows.coeffs()),
                    from_one(by_rows.innerIndexPtr(), by_rows.nonZeros()),
                    from_one(by_rows.outerIndexPtr(), by_rows.rows() + 1)};
}

// The inverse of csr_extract. Entries with the same row and column add up.
template <int storage = Eigen::ColMajor, gemel::Vector W>
auto csr_to_sparse_matrix(int rows, int cols, const W& w, const std::vector<int>& v,
                          const std::vector<int>& u) {
  using S = gemel::ScalarOf<W>;
  const auto pattern =
      gemel::csr_pattern<false>("csr_to_sparse_matrix", rows, cols, w.size(), v, u);
  const auto& values = from_var_value(to_ref(w));
  std::vector<Eigen::Triplet<S>> entries;
  entries.reserve(w.size());
  pattern.for_each([&](gemel::Index k, gemel::Index i, gemel::Index j) {
    entries.emplace_back(i, j, values[k]);
  });
  Eigen::SparseMatrix<S, storage> result(rows, cols);
  result.setFromTriplets(entries.begin(), entries.end());
  return result;
}

// Stores the elements that are not 0.
template <int storage = Eigen::ColMajor>
auto to_sparse_matrix(const gemel::MatrixLike auto& x) {
  const auto [w, v, u] = csr_extract(x);
  return csr_to_sparse_matrix<storage>(rows(x), cols(x), w, v, u);
}

}  // namespace stan::math
