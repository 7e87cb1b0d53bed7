// What densities need from a Cholesky factor L: its log determinant, and distances under L L'.
#pragma once

#include <stan/math/cpu/cholesky.hpp>
#include <stan/math/cpu/product.hpp>
#include <stan/math/names/functions/power.hpp>
#include <stan/math/names/multivariate/arguments.hpp>

namespace gemel {

// A view of a square Cholesky factor, once checked.
auto given_factor(const char* function, const char* name, const MatrixLike auto& l) {
  check_square(function, name, l.rows(), l.cols());
  const auto span = span_of(l);
  check_cholesky_factor(function, name, values_in(span));
  return view_of_span<Dynamic>(span);
}

// The factor of a symmetric positive definite matrix, as a view on the arena.
auto computed_factor(const char* function, const char* name, const MatrixLike auto& sigma) {
  if constexpr (Active<decltype(sigma)>) {
    return view_of_span<Dynamic>(lasting_span(host::cholesky(function, name, matrix_view(sigma))));
  } else {  // keeps data off the heap
    check_square(function, name, sigma.rows(), sigma.cols());
    double* const l = tape.allocate<double>(sigma.size());
    host::cholesky_values(function, name, span_of(sigma), l);
    return view_of_span<Dynamic>(Span<double>{l, sigma.rows(), sigma.cols()});
  }
}

// Either of the above.
template <bool is_factor>
auto factor_of(const char* function, const char* name, const MatrixLike auto& x) {
  if constexpr (is_factor) {
    return given_factor(function, name, x);
  } else {
    return computed_factor(function, name, x);
  }
}

// The sum of (first + i step) log(x[i]), with i from 0.
template <Real Weight = double, EigenObject X>
ResultScalar<X, Weight> weighted_logs(const X& x, const Weight& first = 1, double step = 0) {
  ResultScalar<X, Weight> total = 0.0;
  for (Index i = 0; i < x.size(); ++i) {
    total += (first + static_cast<double>(i) * step) * stan::math::log(x[i]);
  }
  return total;
}

namespace host {

// Fills z = inverse(l) x and the squared length of each of its columns. Where that overflows, the
// column is cleared, so that it adds nothing to the gradient.
GEMEL_API void whiten_columns(const Span<double>& l, const Span<double>& x, double* z,
                              double* squares);

// Given the adjoint of the squares, adds to those of l and x.
GEMEL_API void pull_back_whitening(const DenseOperand& l, const DenseOperand& z,
                                   const double* adjoint);

}  // namespace host

// The squared length of inverse(l) times each column of x.
template <EigenObject L, EigenObject X>
auto squared_distances(const L& l, const X& x) {
  using S = ResultScalar<L, X>;
  if constexpr (Forward<S>) {
    Eigen::Matrix<S, Dynamic, 1> squares(x.cols());
    std::vector<S> z(x.rows());
    for (Index n = 0; n < x.cols(); ++n) {
      S total = 0.0;
      for (Index i = 0; i < x.rows(); ++i) {
        z[i] = x(i, n);
        for (Index j = 0; j < i; ++j) {
          z[i] -= l(i, j) * z[j];
        }
        z[i] /= l(i, i);
        total += z[i] * z[i];
      }
      squares[n] = total < inf ? total : S(inf);
    }
    return squares;
  } else {
    const auto factor = host::dense_operand(host::factor_span<X>(l));
    auto whitened = host::dense_operand(span_of(x));
    double* const z = tape.allocate<double>(x.size());
    const auto fill = [&](double* squares) { host::whiten_columns(factor, whitened, z, squares); };
    if constexpr (Var<S>) {
      const NewVars squares(x.cols(), 1);
      fill(squares.data);
      whitened.data = z;
      tape.on_reverse([factor, whitened, first = squares.first] {
        host::pull_back_whitening(factor, whitened, tape.adjoints() + first);
      });
      return view_of_span<1>(squares.span());
    } else {
      double* const squares = tape.allocate<double>(x.cols());
      fill(squares);
      return view_of_span<1>(Span<double>{squares, x.cols()});
    }
  }
}

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/names/multivariate/factors.cpp>
#endif
