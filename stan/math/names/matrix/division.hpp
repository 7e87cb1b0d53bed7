// Division by a matrix, inverses and determinants.
#pragma once

#include <stan/math/cpu/division.hpp>
#include <stan/math/cpu/pseudoinverse.hpp>

namespace stan::math {

template <gemel::MatrixLike A, gemel::MatrixLike B>
auto mdivide_left(const A& a, const B& b) {
  return gemel::host::divide_by("mdivide_left", gemel::host::MatrixForm::general,
                                gemel::host::DivisorSide::left, a, b);
}

template <gemel::MatrixLike B, gemel::MatrixLike A>
auto mdivide_right(const B& b, const A& a) {
  return gemel::host::divide_by("mdivide_right", gemel::host::MatrixForm::general,
                                gemel::host::DivisorSide::right, a, b);
}

template <gemel::MatrixLike A, gemel::MatrixLike B>
auto mdivide_left_spd(const A& a, const B& b) {
  return gemel::host::divide_by("mdivide_left_spd", gemel::host::MatrixForm::positive_definite,
                                gemel::host::DivisorSide::left, a, b);
}

template <gemel::MatrixLike B, gemel::MatrixLike A>
auto mdivide_right_spd(const B& b, const A& a) {
  return gemel::host::divide_by("mdivide_right_spd", gemel::host::MatrixForm::positive_definite,
                                gemel::host::DivisorSide::right, a, b);
}

template <gemel::MatrixLike A, gemel::MatrixLike B>
auto mdivide_left_tri_low(const A& a, const B& b) {
  return gemel::host::divide_by("mdivide_left_tri_low", gemel::host::MatrixForm::lower,
                                gemel::host::DivisorSide::left, a, b);
}

template <gemel::MatrixLike B, gemel::MatrixLike A>
auto mdivide_right_tri_low(const B& b, const A& a) {
  return gemel::host::divide_by("mdivide_right_tri_low", gemel::host::MatrixForm::lower,
                                gemel::host::DivisorSide::right, a, b);
}

auto inverse(const gemel::MatrixLike auto& a) {
  return gemel::host::invert("inverse", gemel::host::MatrixForm::general, a);
}

auto inverse_spd(const gemel::MatrixLike auto& a) {
  return gemel::host::invert("inverse_spd", gemel::host::MatrixForm::positive_definite, a);
}

auto chol2inv(const gemel::MatrixLike auto& a) {
  return gemel::host::invert("chol2inv", gemel::host::MatrixForm::cholesky_factor, a);
}

auto generalized_inverse(const gemel::MatrixLike auto& a) {
  gemel::Index rank = 0;
  return gemel::host::pseudoinverse("generalized_inverse", a, rank);
}

auto determinant(const gemel::MatrixLike auto& a) {
  return gemel::host::determinant_of<false>("determinant", gemel::host::MatrixForm::general, a);
}

auto log_determinant(const gemel::MatrixLike auto& a) {
  return gemel::host::determinant_of<true>("log_determinant", gemel::host::MatrixForm::general, a);
}

auto log_determinant_spd(const gemel::MatrixLike auto& a) {
  return gemel::host::determinant_of<true>("log_determinant_spd",
                                           gemel::host::MatrixForm::positive_definite, a);
}

}  // namespace stan::math
