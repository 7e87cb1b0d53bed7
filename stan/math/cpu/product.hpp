// The matrix product on the CPU, with its adjoint.
#pragma once

#include <stan/math/cpu/dense.hpp>
#include <stan/math/cpu/elementwise.hpp>
#include <stan/math/cpu/grid.hpp>
#include <stan/math/cpu/output.hpp>

namespace gemel::host {

// c = a b.
GEMEL_API void multiply_values(const Span<double>& a, const Span<double>& b, double* c);

// Given the adjoint of c = a b, these add to the adjoints of a and of b.
GEMEL_API void pull_back_left(Slots a, const Span<double>& b, const Span<double>& c_adjoint);
GEMEL_API void pull_back_right(const Span<double>& a, Slots b, const Span<double>& c_adjoint);

inline void check_product_sizes(const char* function, Index left_cols, Index right_rows) {
  if (left_cols != right_rows) [[unlikely]] {
    refuse_sizes(function, "Columns of the left factor", left_cols, "rows of the right factor",
                 right_rows);
  }
}

// The values that the other factor's adjoint needs must last until the sweep.
template <class Other, class T>
auto factor_span(const T& x) {
  if constexpr (Active<Other>) {
    return lasting_span(x);
  } else {
    return span_of(x);
  }
}

template <class A, class B>
void multiply_spans(const A& a, const B& b, double* c, Slots result) {
  multiply_values(a, b, c);
  if constexpr (Active<A> || Active<B>) {
    tape.on_reverse([a, b, result] {
      const Span<double> adjoint{tape.adjoints() + result.first, a.rows, b.cols};
      if constexpr (Active<A>) {
        pull_back_left(a.slots, b, adjoint);
      }
      if constexpr (Active<B>) {
        pull_back_right(a, b.slots, adjoint);
      }
    });
  }
}

// A few scalar operations cost less than making spans.
GEMEL_INLINE var short_inner_product(const auto& a, const auto& b, Index size) {
  var total = a[0] * b[0];
  for (Index i = 1; i < size; ++i) {
    total += a[i] * b[i];
  }
  return total;
}

// The sum of the products of the elements, for data or vars of one size.
template <class A, class B>
ResultScalar<A, B> inner_product(const A& a, const B& b) {
  using Result = ResultScalar<A, B>;
  const Scratch<!Var<Result>> scratch;
  if constexpr (Var<Result> && !Matrix<A> && !Matrix<B>) {
    if (const auto size = static_cast<Index>(a.size()); size > 0 && size <= 4) {
      return short_inner_product(grid_of(a), grid_of(b), size);
    }
  }
  const auto x = factor_span<B>(a);
  const auto y = factor_span<A>(b);
  const Result total = dot(x.data, y.data, x.size());
  if constexpr (Active<A>) {
    link(x.slots, {y.data}, Slots::only(total.slot()), x.size());
  }
  if constexpr (Active<B>) {
    link(y.slots, {x.data}, Slots::only(total.slot()), x.size());
  }
  return total;
}

// A row vector times a column vector gives a scalar.
template <MatrixLike A, MatrixLike B>
auto product(const char* function, const A& a, const B& b) {
  using Result = ResultScalar<A, B>;
  constexpr int R = rows_like<A>;
  constexpr int C = cols_like<B>;
  check_product_sizes(function, a.cols(), b.rows());
  if constexpr (Forward<Result>) {
    const Eigen::Matrix<Result, R, C> c = a.eval().lazyProduct(b.eval());
    if constexpr (R == 1 && C == 1) {
      return Result(c(0, 0));
    } else {
      return c;
    }
  } else if constexpr (R == 1 && C == 1) {
    return inner_product(a, b);
  } else {
    Output<R, C, A, B> out(a.rows(), b.cols());
    multiply_spans(factor_span<B>(a), factor_span<A>(b), out.data, out.slots());
    return out.finish();
  }
}

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/product.cpp>
#endif
