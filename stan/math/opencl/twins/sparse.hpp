// Sparse matrices on the device, in Stan's compressed row storage, and their products.
#pragma once

#include <stan/math/names/matrix/sparse.hpp>
#include <stan/math/opencl/twins/twin.hpp>

#include <algorithm>
#include <limits>

namespace gemel::opencl {

// What to_matrix_cl makes of a sparse matrix. w, v and u are as csr_extract gives them.
template <class S>
struct SparseMatrixCl : Shape {
  using Scalar = S;
  using Drivers = opencl::Drivers;
  typename Expression<S>::Result w;
  matrix_cl<int> v;
  matrix_cl<int> u;
};

inline std::vector<int> host_indices(const matrix_cl<int>& x) {
  const Scratch scratch;
  const Span<int> span = x.host_span();
  return {span.data, span.data + span.size()};
}

// The row of each entry, or null if u is invalid. It is worked out once, and kept with u.
inline std::shared_ptr<const matrix_cl<int>> entry_rows(const matrix_cl<int>& u, Index entries) {
  const auto find = [&]() -> std::shared_ptr<const void> {
    const std::vector<int> starts = host_indices(u);
    if (starts.front() != 1 || starts.back() != entries + 1 || !std::ranges::is_sorted(starts)) {
      return nullptr;
    }
    std::vector<int> rows(entries);
    CsrPattern{u.size() - 1, rows.data(), starts.data()}.for_each(
        [&](Index k, Index i, Index) { rows[k] = static_cast<int>(i) + 1; });
    return std::make_shared<matrix_cl<int>>(Shape(entries, 1), rows.data());
  };
  // A scatter's keys are not negative.
  return std::static_pointer_cast<const matrix_cl<int>>(u.memo(-1 - entries, find));
}

inline Attempt sparse_product_of(Index rows, Index cols, const Tree& w, const matrix_cl<int>& v,
                                 const matrix_cl<int>& u, const Tree& b) {
  if (rows < 0 || u.size() != rows + 1 || v.size() != w.size() || b.rows() != cols ||
      w.size() == 0 || b.size() == 0 || rows * b.cols() > std::numeric_limits<int>::max() ||
      b.size() > std::numeric_limits<int>::max()) {
    return {};
  }
  const auto row_of = entry_rows(u, w.size());
  const Tree column_of = Tree(v).reshaped(w);
  if (row_of == nullptr || any_of(column_of < 1.0 || column_of > static_cast<double>(cols))) {
    return {};
  }
  const auto in_each_column = [&](const Tree& index, Index length) {
    return b.cols() == 1 ? index : (index + Tree::counting({1, b.cols()}, 0, 0, length)).as_ints();
  };
  const Tree terms = w * gathered(b, in_each_column(column_of, cols));
  return scattered(terms, in_each_column(Tree(*row_of), rows), rows * b.cols())
      .reshaped(b.resized(rows, b.cols()));
}

}  // namespace gemel::opencl

template <class S>
inline constexpr bool gemel::is_sparse<gemel::opencl::SparseMatrixCl<S>> = true;

namespace stan::math {

template <gemel::HostSparse T>
auto to_matrix_cl(const T& x) {
  const auto [w, v, u] = csr_extract(x);
  return gemel::opencl::SparseMatrixCl<gemel::ResultScalar<T>>{
      gemel::opencl::Shape::of_matrix(x.rows(), x.cols()), to_matrix_cl(w), to_matrix_cl(v),
      to_matrix_cl(u)};
}

template <class S>
auto from_matrix_cl(const gemel::opencl::SparseMatrixCl<S>& x) {
  using namespace gemel::opencl;
  return csr_to_sparse_matrix(x.rows(), x.cols(), host_column(host_matrix(x.w)), host_indices(x.v),
                              host_indices(x.u));
}

// With v and u on the device, their analysis is done once.
template <gemel::Container W, gemel::Container V, gemel::Container U, gemel::Container B>
  requires gemel::opencl::DeviceOperands<W, V, U, B>
auto csr_matrix_times_vector(int rows, int cols, const W& w, const V& v, const U& u, const B& b) {
  using namespace gemel::opencl;
  const matrix_cl<int> columns = on_device(v);
  const matrix_cl<int> starts = on_device(u);
  return twin<Computed<W, B>>(
      "csr_matrix_times_vector",
      [&](const Tree& x, const Tree& y) {
        return sparse_product_of(rows, cols, x, columns, starts, y);
      },
      [&](const auto& x, const auto& y) {
        return math::csr_matrix_times_vector(rows, cols, host_column(x), host_indices(columns),
                                             host_indices(starts), host_column(y));
      },
      as_column("csr_matrix_times_vector", w), as_column("csr_matrix_times_vector", b));
}

template <class S, gemel::Container B>
  requires gemel::Flat<B>
auto multiply(const gemel::opencl::SparseMatrixCl<S>& a, const B& b) {
  using namespace gemel::opencl;
  const Tree dense = tree_of(b);
  gemel::host::check_product_sizes("multiply", a.cols(), dense.rows());
  const auto result = twin<Computed<S, B>>(
      "csr_matrix_times_vector",
      [&](const Tree& x, const Tree& y) {
        return sparse_product_of(a.rows(), a.cols(), x, a.v, a.u, y);
      },
      [&](const auto& x, const auto& y) {
        const std::vector<int> v = host_indices(a.v);
        const std::vector<int> u = host_indices(a.u);
        const auto pattern = gemel::csr_pattern < gemel::Active<S> ||
                             gemel::Active < B >> ("multiply", a.rows(), a.cols(), x.size(), v, u);
        return gemel::apply_operation<gemel::Dynamic, gemel::Dynamic>(
            gemel::SparseTimesDense<gemel::CsrPattern>{pattern, y.rows(), y.cols()}, a.rows(),
            y.cols(), x, y);
      },
      a.w, Computed<B>(dense));
  return Computed<S, B>(result.tree().reshaped(dense.resized(a.rows(), dense.cols())));
}

}  // namespace stan::math
