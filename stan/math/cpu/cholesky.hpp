// The Cholesky factor on the CPU, with its adjoint. opencl/cholesky.hpp is its twin.
#pragma once

#include <stan/math/cpu/output.hpp>
#include <stan/math/cpu/scalar.hpp>
#include <stan/math/cpu/triangular.hpp>
#include <stan/math/formulas/functions/power.hpp>
#include <stan/math/names/matrix/structure_checks.hpp>

namespace gemel::host {

// Replaces a lower triangle with its factor. False if the matrix is not positive definite.
template <class S>
bool cholesky_by_columns(Panel<S> a) {
  for (Index j = 0; j < a.cols; ++j) {
    for (Index i = j; i < a.rows; ++i) {
      S rest = a(i, j);
      for (Index k = 0; k < j; ++k) {
        rest -= a(i, k) * a(j, k);
      }
      if (i > j) {
        a(i, j) = rest / a(j, j);
      } else if (plain_value(rest) > 0) {
        a(j, j) = at_scalars<FunctionElement<Sqrt, 1>, false>({"cholesky_decompose"}, rest);
      } else {
        return false;
      }
    }
  }
  return true;
}

// Throws std::domain_error unless the square matrix a is finite and symmetric.
GEMEL_API void check_finite_symmetric(const char* function, const char* name,
                                      const Span<double>& a);

// Fills l with the factor of the square matrix a, and zeros above it. Throws std::domain_error
// unless a is finite, symmetric and positive definite.
GEMEL_API void cholesky_values(const char* function, const char* name, const Span<double>& a,
                               double* l);

// Given the adjoint of l, adds to that of a. The factor depends on a's lower triangle alone.
GEMEL_API void pull_back_cholesky(Slots a, const Span<double>& l, const double* l_adjoint);

template <MatrixLike A>
auto cholesky(const char* function, const char* name, const A& a) {
  stan::math::check_square(function, name, a);
  const Index size = a.rows();
  if constexpr (Forward<ScalarOf<A>>) {
    Eigen::Matrix<ScalarOf<A>, Dynamic, Dynamic> l = a;
    {
      const Scratch scratch;
      cholesky_values(function, name, plain_span(l), tape.allocate<double>(l.size()));
    }
    if (!cholesky_by_columns<ScalarOf<A>>({l.data(), size, size})) {
      reject_argument(function, name, "is not positive definite!");
    }
    l.template triangularView<Eigen::StrictlyUpper>().setZero();
    return l;
  } else {
    Output<Dynamic, Dynamic, A> out(size, size);
    const auto span = span_of(a);
    cholesky_values(function, name, span, out.data);
    if constexpr (Active<A>) {
      tape.on_reverse([slots = span.slots, l = out.span()] {
        pull_back_cholesky(slots, l, tape.adjoints() + l.slots.first);
      });
    }
    return out.finish();
  }
}

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/cholesky.cpp>
#endif
