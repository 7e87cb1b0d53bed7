// Operations on a sparse matrix, for cpu/operation.hpp. Its stored values are a vector w, and a
// pattern's for_each(visit) calls visit(k, i, j) for entry k, which is at row i and column j.
#pragma once

#include <stan/math/cpu/operation.hpp>

#include <algorithm>

namespace gemel {

template <class Pattern>
struct SparseToDense {
  Pattern pattern;
  Index cols;

  template <class S>
  void values(S* y, Span<S> w) const {
    std::fill_n(y, pattern.rows * cols, S(0.0));
    pattern.for_each([&](Index k, Index i, Index j) { y[i + j * pattern.rows] += w[k]; });
  }

  void pull_back(const Adjoined& y, const Adjoined& w) const {
    pattern.for_each(
        [&](Index k, Index i, Index j) { w.adjoint[k] += y.adjoint[i + j * pattern.rows]; });
  }
};

// The sparse matrix times `count` dense columns of this length.
template <class Pattern>
struct SparseTimesDense {
  Pattern pattern;
  Index length;
  Index count;

  // Calls visit(k, i, j), where i indexes the result and j the dense factor.
  void for_each(auto visit) const {
    for (Index c = 0; c < count; ++c) {
      pattern.for_each(
          [&](Index k, Index i, Index j) { visit(k, i + c * pattern.rows, j + c * length); });
    }
  }

  template <class S>
  void values(S* __restrict y, Span<S> w, Span<S> b) const {
    std::fill_n(y, pattern.rows * count, S(0.0));
    for_each([&](Index k, Index i, Index j) { y[i] += w[k] * b[j]; });
  }

  void pull_back(const Adjoined& y, const Adjoined& w, const Adjoined& b) const {
    if (w.adjoint != nullptr) {
      for_each([&](Index k, Index i, Index j) { w.adjoint[k] += y.adjoint[i] * b[j]; });
    }
    if (b.adjoint != nullptr) {
      for_each([&](Index k, Index i, Index j) { b.adjoint[j] += y.adjoint[i] * w[k]; });
    }
  }
};

}  // namespace gemel
