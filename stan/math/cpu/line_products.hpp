// Products of a matrix with a transpose, for cpu/operation.hpp. No transpose is ever formed.
#pragma once

#include <stan/math/cpu/operation.hpp>
#include <stan/math/cpu/panel.hpp>

#include <algorithm>

namespace gemel {

// a b' in forward mode. With `symmetric`, its lower triangle is mirrored.
template <class S>
void dual_row_products(S* y, host::Panel<const S> a, host::Panel<const S> b, bool symmetric) {
  for (Index j = 0; j < b.rows; ++j) {
    for (Index i = symmetric ? j : 0; i < a.rows; ++i) {
      S total = 0.0;
      for (Index k = 0; k < a.cols; ++k) {
        total += a(i, k) * b(j, k);
      }
      y[i + j * a.rows] = total;
      if (symmetric) {
        y[j + i * a.rows] = total;
      }
    }
  }
}

// The dot product of each row of a with each row of b, or likewise of their columns. With one
// argument, b is a. A result that is `symmetric` in exact arithmetic is so to the last bit.
struct LineProducts {
  bool by_rows;
  bool symmetric;

  template <class S>
  host::Panel<S> lines(S* data, const auto& shape) const {
    const host::Panel<S> whole{data, shape.rows, shape.cols};
    return by_rows ? whole : whole.transposed();
  }

  template <Forward S>
  void values(S* y, Span<S> a, Span<S> b) const {
    dual_row_products(y, lines(a.data, a), lines(b.data, b), symmetric);
  }
  template <class S>
  void values(S* y, Span<S> a) const {
    values(y, a, a);
  }

  GEMEL_API void values(double* y, const Span<double>& a, const Span<double>& b) const;
  GEMEL_API void pull_back(const Adjoined& y, const Adjoined& a, const Adjoined& b) const;
  GEMEL_API void pull_back(const Adjoined& y, const Adjoined& a) const;
};

// l l', for l the lower triangle of a matrix of any shape.
struct LowerSelfProduct {
  template <class S>
  static Span<S> lower_part(Span<S> x) {
    const Index cols = std::min(x.rows, x.cols);
    S* const l = tape.allocate<S>(x.rows * cols);
    std::copy_n(x.data, x.rows * cols, l);
    for (Index j = 1; j < cols; ++j) {
      std::fill_n(l + j * x.rows, j, S(0.0));
    }
    return {l, x.rows, cols};
  }

  template <Forward S>
  static void values(S* y, Span<S> x) {
    LineProducts{true, true}.values(y, lower_part(x));
  }

  GEMEL_API static void values(double* y, const Span<double>& x);
  GEMEL_API static void add_adjoint(const Span<double>& y_adjoint, const Adjoined& x);
  static void pull_back(const Adjoined& y, const Adjoined& x) {
    add_adjoint({y.adjoint, y.rows, y.cols}, x);
  }
};

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/line_products.cpp>
#endif
