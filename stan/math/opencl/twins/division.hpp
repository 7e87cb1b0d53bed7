// Twins of division by a matrix, inverses and determinants.
#pragma once

#include <stan/math/names/matrix/division.hpp>
#include <stan/math/opencl/twins/algebra.hpp>

namespace gemel::opencl {

using host::DivisorSide;
using host::MatrixForm;

template <class A, class B>
Computed<A, B> division_twin(const char* pair, MatrixForm form, DivisorSide side, const A& a,
                             const B& b) {
  const Tree dividend = tree_of(b);
  const auto result = twin<Computed<A, B>>(
      pair, [=](const Tree& x, const Tree& y) { return quotient_of(form, side, x, y); },
      [=](const auto& x, const auto& y) { return host::divide_by(pair, form, side, x, y); }, a,
      Computed<B>(dividend));
  return Computed<A, B>(result.tree().reshaped(dividend));
}

template <class A>
Computed<A> inverse_twin(const char* pair, MatrixForm form, const A& a) {
  return twin<Computed<A>>(
      pair, [=](const Tree& x) { return quotient_of(form, DivisorSide::right, x, {}); },
      [=](const auto& x) { return host::invert(pair, form, x); }, a);
}

template <bool as_log, class A>
ResultScalar<A> determinant_twin(const char* pair, MatrixForm form, std::bool_constant<as_log>,
                                 const A& a) {
  return twin<ResultScalar<A>>(
      pair, [=](const Tree& x) { return determinant_of_tree(form, as_log, x); },
      [=](const auto& x) { return host::determinant_of<as_log>(pair, form, x); }, a);
}

}  // namespace gemel::opencl

namespace stan::math {

template <gemel::Container A, gemel::Container B>
  requires gemel::opencl::DeviceOperands<A, B>
auto mdivide_left(const A& a, const B& b) {
  using namespace gemel::opencl;
  return division_twin("mdivide_left", MatrixForm::general, DivisorSide::left, a, b);
}

template <gemel::Container B, gemel::Container A>
  requires gemel::opencl::DeviceOperands<A, B>
auto mdivide_right(const B& b, const A& a) {
  using namespace gemel::opencl;
  return division_twin("mdivide_right", MatrixForm::general, DivisorSide::right, a, b);
}

template <gemel::Container A, gemel::Container B>
  requires gemel::opencl::DeviceOperands<A, B>
auto mdivide_left_spd(const A& a, const B& b) {
  using namespace gemel::opencl;
  return division_twin("mdivide_left_spd", MatrixForm::positive_definite, DivisorSide::left, a, b);
}

template <gemel::Container B, gemel::Container A>
  requires gemel::opencl::DeviceOperands<A, B>
auto mdivide_right_spd(const B& b, const A& a) {
  using namespace gemel::opencl;
  return division_twin("mdivide_right_spd", MatrixForm::positive_definite, DivisorSide::right, a,
                       b);
}

template <gemel::Container A, gemel::Container B>
  requires gemel::opencl::DeviceOperands<A, B>
auto mdivide_left_tri_low(const A& a, const B& b) {
  using namespace gemel::opencl;
  return division_twin("mdivide_left_tri_low", MatrixForm::lower, DivisorSide::left, a, b);
}

template <gemel::Container B, gemel::Container A>
  requires gemel::opencl::DeviceOperands<A, B>
auto mdivide_right_tri_low(const B& b, const A& a) {
  using namespace gemel::opencl;
  return division_twin("mdivide_right_tri_low", MatrixForm::lower, DivisorSide::right, a, b);
}

auto inverse(const gemel::opencl::DeviceMatrix auto& a) {
  return gemel::opencl::inverse_twin("inverse", gemel::host::MatrixForm::general, a);
}

auto inverse_spd(const gemel::opencl::DeviceMatrix auto& a) {
  return gemel::opencl::inverse_twin("inverse_spd", gemel::host::MatrixForm::positive_definite, a);
}

auto chol2inv(const gemel::opencl::DeviceMatrix auto& a) {
  return gemel::opencl::inverse_twin("chol2inv", gemel::host::MatrixForm::cholesky_factor, a);
}

auto determinant(const gemel::opencl::DeviceMatrix auto& a) {
  using namespace gemel::opencl;
  return determinant_twin("determinant", MatrixForm::general, std::false_type(), a);
}

auto log_determinant(const gemel::opencl::DeviceMatrix auto& a) {
  using namespace gemel::opencl;
  return determinant_twin("log_determinant", MatrixForm::general, std::true_type(), a);
}

auto log_determinant_spd(const gemel::opencl::DeviceMatrix auto& a) {
  using namespace gemel::opencl;
  return determinant_twin("log_determinant_spd", MatrixForm::positive_definite, std::true_type(),
                          a);
}

}  // namespace stan::math
