// The exponential and the integer powers of a square matrix.
#pragma once

#include <stan/math/cpu/assemble.hpp>
#include <stan/math/cpu/matrix_exp.hpp>
#include <stan/math/cpu/scalars.hpp>
#include <stan/math/names/functions/operators.hpp>

#include <bit>

namespace stan::math {

auto matrix_exp(const gemel::MatrixLike auto& a) {
  return gemel::host::matrix_exponential("matrix_exp", a);
}

auto matrix_exp_multiply(const gemel::MatrixLike auto& a, const gemel::MatrixLike auto& b) {
  constexpr const char* function = "matrix_exp_multiply";
  return gemel::host::product(function, gemel::host::matrix_exponential(function, a), b);
}

auto scale_matrix_exp_multiply(const gemel::Real auto& t, const gemel::MatrixLike auto& a,
                               const gemel::MatrixLike auto& b) {
  constexpr const char* function = "scale_matrix_exp_multiply";
  gemel::check_rule(function, "Scale", gemel::finite, t);
  return gemel::host::product(function, gemel::host::matrix_exponential(function, multiply(t, a)),
                              b);
}

template <gemel::MatrixLike A>
auto matrix_power(const A& a, int n) {
  using S = gemel::ResultScalar<A>;
  constexpr const char* function = "matrix_power";
  check_square(function, "Matrix", a);
  gemel::check_rule(function, "Exponent", gemel::nonnegative, n);
  const gemel::ScratchFor<S> scratch;
  const auto base = gemel::lasting_span(a);
  gemel::check_rule(function, "Matrix", gemel::finite, base.matrix());
  const auto times = [](const auto& left, const auto& right) {
    return gemel::lasting_span(gemel::host::product(function,
                                                    gemel::view_of_span<gemel::Dynamic>(left),
                                                    gemel::view_of_span<gemel::Dynamic>(right)));
  };
  auto power =
      n > 0 ? base
            : gemel::lasting_span(Eigen::MatrixXd::Identity(a.rows(), a.cols()).template cast<S>());
  for (int bit = static_cast<int>(std::bit_width(static_cast<unsigned>(n))) - 2; bit >= 0; --bit) {
    power = times(power, power);
    if (((n >> bit) & 1) != 0) {
      power = times(power, base);
    }
  }
  if constexpr (gemel::Var<S>) {
    return gemel::container_of_vars<gemel::Dynamic, gemel::Dynamic, gemel::VarMatrix<A>>(power);
  } else {
    return gemel::host::MatrixOf<S>(power.matrix());
  }
}

}  // namespace stan::math
