// Builders and conversions for complex containers. Slices, `transpose` and `rep_array`
// take any scalar, and need nothing here.
#pragma once

#include <stan/math/names/complex/parts.hpp>
#include <stan/math/names/matrix/combine.hpp>
#include <stan/math/names/matrix/reshape.hpp>

namespace stan::math {

template <gemel::Complexes T>
  requires(!gemel::Array<T>)
int size(const T& z) {
  return num_elements(z);
}

auto rep_vector(const gemel::Complex auto& z, int size) {
  return gemel::cx::by_parts([=](const auto& x) { return rep_vector(x, size); }, z);
}

auto rep_row_vector(const gemel::Complex auto& z, int size) {
  return gemel::cx::by_parts([=](const auto& x) { return rep_row_vector(x, size); }, z);
}

auto rep_matrix(const gemel::Complex auto& z, int rows, int cols) {
  return gemel::cx::by_parts([=](const auto& x) { return rep_matrix(x, rows, cols); }, z);
}

template <class A, class B>
  requires gemel::SomeComplex<A, B>
auto append_row(const A& a, const B& b) {
  return gemel::cx::by_parts([](const auto&... x) { return append_row(x...); }, a, b);
}

template <class A, class B>
  requires gemel::SomeComplex<A, B>
auto append_col(const A& a, const B& b) {
  return gemel::cx::by_parts([](const auto&... x) { return append_col(x...); }, a, b);
}

template <gemel::Array A, gemel::Array B>
  requires gemel::SomeComplex<A, B> && (!std::is_same_v<A, B>)
auto append_array(const A& a, const B& b) {
  using Z = gemel::cx::Result<A, B>;
  return append_array(promote_scalar<Z>(a), promote_scalar<Z>(b));
}

template <gemel::MatrixLike T>
  requires gemel::Complexes<T>
auto to_matrix(const T& z) {
  return Eigen::Matrix<gemel::ScalarOf<T>, gemel::Dynamic, gemel::Dynamic>(z);
}

auto to_matrix(const gemel::Complexes auto& z, int rows, int cols, int col_major = 1) {
  return gemel::cx::by_parts([=](const auto& x) { return to_matrix(x, rows, cols, col_major); }, z);
}

auto to_vector(const gemel::Complexes auto& z) {
  return gemel::cx::by_parts([](const auto& x) { return to_vector(x); }, z);
}

auto to_row_vector(const gemel::Complexes auto& z) { return transpose(to_vector(z)); }

auto to_array_1d(const gemel::Complexes auto& z) {
  return gemel::cx::by_parts([](const auto& x) { return to_array_1d(x); }, z);
}

// The upper triangle is the conjugate of the lower.
template <gemel::MatrixLike T>
  requires gemel::Complexes<T>
auto symmetrize_from_lower_tri(const T& z) {
  check_square("symmetrize_from_lower_tri", "Matrix", z);
  auto result = to_matrix(z);
  for (gemel::Index j = 0; j < z.cols(); ++j) {
    for (gemel::Index i = 0; i < j; ++i) {
      result(i, j) = math::conj(result(j, i));
    }
  }
  return result;
}

}  // namespace stan::math
