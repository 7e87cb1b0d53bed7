// The Moore-Penrose inverse, with its derivatives at constant rank: for x the inverse of a,
// dx = -x da x + x x' da' (I - a x) + (I - x a) da' x' x.
#pragma once

#include <stan/math/cpu/dual_matrix.hpp>
#include <stan/math/cpu/panel.hpp>

namespace gemel::host {

// Returns the rank. A singular value counts as 0 below the largest times epsilon times the longer
// side. Throws std::domain_error unless a is finite.
GEMEL_API Index fill_pseudoinverse(const char* function, Span<double> a, double* x);

GEMEL_API void pull_back_pseudoinverse(const VarSpan& a, const VarSpan& x, Index rank);

template <MatrixLike A>
auto pseudoinverse(const char* function, const A& a, Index& rank) {
  if constexpr (Forward<ScalarOf<A>>) {
    using Matrix = MatrixOf<typename ScalarOf<A>::Scalar>;
    const auto [values, tangents] = DualMatrix<ScalarOf<A>>::split(a);
    const auto times = [](const Matrix& b, const Matrix& c) { return matrix_product(b, c); };
    const Matrix x = pseudoinverse(function, values, rank);
    Matrix moved = -times(times(x, tangents), x);
    if (rank < a.rows()) {
      const Matrix whole = times(times(x, x.transpose()), tangents.transpose());
      moved += whole - times(times(whole, values), x);
    }
    if (rank < a.cols()) {
      const Matrix whole = times(times(tangents.transpose(), x.transpose()), x);
      moved += whole - times(times(x, values), whole);
    }
    return DualMatrix<ScalarOf<A>>{x, moved}.joined();
  } else {
    Output<Dynamic, Dynamic, A> out(a.cols(), a.rows());
    const auto span = span_of(a);
    rank = fill_pseudoinverse(function, span, out.data);
    if constexpr (Active<A>) {
      tape.on_reverse([span, x = out.span(), rank] { pull_back_pseudoinverse(span, x, rank); });
    }
    return out.finish();
  }
}

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/pseudoinverse.cpp>
#endif
