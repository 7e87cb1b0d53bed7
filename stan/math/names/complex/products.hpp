// Sums, products and quotients of complex containers, from the real ones of their parts.
#pragma once

#include <stan/math/names/complex/operators.hpp>
#include <stan/math/names/complex/shapes.hpp>
#include <stan/math/names/matrix/covariance.hpp>
#include <stan/math/names/matrix/division.hpp>
#include <stan/math/names/matrix/products.hpp>

namespace gemel::cx {

// A real sum of squares, applied to the moduli.
auto by_squared_parts(const auto& f, const auto& z) {
  using namespace stan::math;
  return to_complex(add(f(get_real(z)), f(get_imag(z))));
}

}  // namespace gemel::cx

namespace stan::math {

auto sum(const gemel::Complexes auto& z) {
  return gemel::cx::by_parts([](const auto& x) { return sum(x); }, z);
}

auto cumulative_sum(const gemel::Complexes auto& z) {
  return gemel::cx::by_parts([](const auto& x) { return cumulative_sum(x); }, z);
}

template <gemel::Complexes T>
auto prod(const T& z) {
  gemel::ScalarOf<T> product(1.0, 0.0);
  for (const auto& factor : to_array_1d(z)) {
    product *= factor;
  }
  return product;
}

template <gemel::MatrixLike T>
  requires gemel::Complexes<T>
auto trace(const T& z) {
  return sum(diagonal(z));
}

template <gemel::MatrixLike A, class D>
  requires gemel::SomeComplex<A, D>
auto add_diag(const A& a, const D& addend) {
  return gemel::cx::by_parts([](const auto&... x) { return add_diag(x...); }, a, addend);
}

// This and the dot_self functions conjugate their first factor. No other product does.
template <class A, class B>
  requires gemel::SomeComplex<A, B>
auto dot_product(const A& a, const B& b) {
  const auto dot = [](const auto&... x) { return dot_product(x...); };
  if constexpr (gemel::Complexes<A>) {
    return gemel::cx::bilinear(dot, to_complex(get_real(a), minus(get_imag(a))), b);
  } else {
    return gemel::cx::bilinear(dot, a, b);
  }
}

auto dot_self(const gemel::Complexes auto& z) {
  return gemel::cx::by_squared_parts([](const auto& x) { return dot_self(x); }, z);
}

template <gemel::MatrixLike T>
  requires gemel::Complexes<T>
auto rows_dot_self(const T& z) {
  return gemel::cx::by_squared_parts([](const auto& x) { return gemel::row_dots(x); }, z);
}

template <gemel::MatrixLike T>
  requires gemel::Complexes<T>
auto columns_dot_self(const T& z) {
  return gemel::cx::by_squared_parts([](const auto& x) { return gemel::column_dots(x); }, z);
}

template <gemel::MatrixLike A, gemel::MatrixLike B>
  requires gemel::SomeComplex<A, B>
auto rows_dot_product(const A& a, const B& b) {
  return gemel::cx::bilinear([](const auto&... x) { return rows_dot_product(x...); }, a, b);
}

template <gemel::MatrixLike A, gemel::MatrixLike B>
  requires gemel::SomeComplex<A, B>
auto columns_dot_product(const A& a, const B& b) {
  return gemel::cx::bilinear([](const auto&... x) { return columns_dot_product(x...); }, a, b);
}

template <gemel::Vector V, gemel::MatrixLike M>
  requires gemel::SomeComplex<V, M>
auto diag_pre_multiply(const V& v, const M& m) {
  return gemel::cx::bilinear([](const auto&... x) { return diag_pre_multiply(x...); }, v, m);
}

template <gemel::MatrixLike M, gemel::Vector V>
  requires gemel::SomeComplex<M, V>
auto diag_post_multiply(const M& m, const V& v) {
  return gemel::cx::bilinear([](const auto&... x) { return diag_post_multiply(x...); }, m, v);
}

// x a = b is the real system [x_re x_im] [a_re a_im; -a_im a_re] = [b_re b_im], which has the same
// condition number.
template <gemel::MatrixLike B, gemel::MatrixLike A>
  requires gemel::SomeComplex<B, A>
auto mdivide_right(const B& b, const A& a) {
  check_square("mdivide_right", "Divisor", a);
  check_size_match("mdivide_right", "Rows of the divisor", a.rows(), "columns of the dividend",
                   b.cols());
  const auto re = get_real(a);
  const auto im = get_imag(a);
  const auto x = eval(mdivide_right(append_col(get_real(b), get_imag(b)),
                                    append_row(append_col(re, im), append_col(minus(im), re))));
  return to_complex(x.leftCols(a.cols()), x.rightCols(a.cols()));
}

}  // namespace stan::math
