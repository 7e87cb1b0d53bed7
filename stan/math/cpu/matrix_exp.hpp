// The matrix exponential by scaling and squaring, with its derivatives.
#pragma once

#include <stan/math/cpu/dual_matrix.hpp>
#include <stan/math/cpu/panel.hpp>
#include <stan/math/names/matrix/structure_checks.hpp>

#include <algorithm>
#include <cmath>

namespace gemel::host {

// The steps that gave exp(a), on the arena.
struct ExponentialSteps {
  Index size;
  int halvings;    // x is a, halved this many times
  int squarings;   // the polynomial is in a halved this many times, which may be fewer
  double* powers;  // x, x^2, x^3 and x^4
  double* stages;  // the four stages of Horner's rule in x^4, then each square

  // Fills `result`. Throws std::domain_error unless the square matrix a is finite.
  GEMEL_API static ExponentialSteps take(const char* function, Span<double> a, double* result);
  GEMEL_API void pull_back(Slots a, const double* result_adjoint) const;
};

template <MatrixLike A>
auto matrix_exponential(const char* function, const A& a) {
  stan::math::check_square(function, "Matrix", a);
  const Index size = a.rows();
  if constexpr (Forward<ScalarOf<A>>) {
    // The exponential of (a e; 0 a) has the derivative along e at its top right. A long e is
    // shortened, since it would add squarings.
    using Matrix = MatrixOf<typename ScalarOf<A>::Scalar>;
    const auto [values, tangents] = DualMatrix<ScalarOf<A>>::split(a);
    double length = 1;
    for (Index i = 0; i < tangents.size(); ++i) {
      length = std::max(length, std::abs(plain_value(tangents(i))));
    }
    Matrix blocks(2 * size, 2 * size);
    blocks << values, tangents / length, Matrix::Zero(size, size), values;
    const Matrix both = matrix_exponential(function, blocks);
    return DualMatrix<ScalarOf<A>>{both.topLeftCorner(size, size),
                                   both.topRightCorner(size, size) * length}
        .joined();
  } else {
    Output<Dynamic, Dynamic, A> out(size, size);
    const auto span = span_of(a);
    [[maybe_unused]] const auto steps = ExponentialSteps::take(function, span, out.data);
    if constexpr (Active<A>) {
      tape.on_reverse([steps, slots = span.slots, first = out.first] {
        steps.pull_back(slots, tape.adjoints() + first);
      });
    }
    return out.finish();
  }
}

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/matrix_exp.cpp>
#endif
