// Eigenvalues and eigenvectors of a symmetric matrix, with their derivatives. Those of the vectors
// are infinite or NaN where eigenvalues coincide.
#pragma once

#include <stan/math/cpu/dual_matrix.hpp>
#include <stan/math/cpu/panel.hpp>
#include <stan/math/names/matrix/structure_checks.hpp>

#include <tuple>

namespace gemel::host {

// Fills the values in ascending order, and the vectors unless that is null. Throws
// std::domain_error unless the square matrix a is finite and symmetric.
GEMEL_API void fill_spectrum(const char* function, Span<double> a, double* values, double* vectors);

// Adds a symmetric matrix to the adjoint of a. The vectors' adjoint may be null.
GEMEL_API void pull_back_spectrum(Slots a, const VarSpan& values, const double* vectors,
                                  const double* vectors_adjoint);

template <MatrixLike A>
auto spectrum(const char* function, const A& a);

// With p = v' da v, value j moves by p(j, j), and vector j towards vector i by p(i, j) over the gap
// between their values.
template <class D>
auto dual_spectrum(const char* function, const DualMatrix<D>& a) {
  using Matrix = MatrixOf<typename D::Scalar>;
  const auto found = spectrum(function, a.values);
  const Matrix vectors = std::get<0>(found);
  const Matrix values = std::get<1>(found);
  Matrix p = matrix_product(Matrix(vectors.transpose()), matrix_product(a.tangents, vectors));
  const DualMatrix<D> moved_values{values, p.diagonal()};
  for (Index j = 0; j < p.cols(); ++j) {
    for (Index i = 0; i < p.rows(); ++i) {
      const auto gap = values(j) - values(i);
      p(i, j) = i == j ? gap : p(i, j) / gap;
    }
  }
  return std::tuple(DualMatrix<D>{vectors, matrix_product(vectors, p)}.joined(),
                    Eigen::Matrix<D, Dynamic, 1>(moved_values.joined()));
}

template <MatrixLike A>
auto spectrum(const char* function, const A& a) {
  stan::math::check_square(function, "Matrix", a);
  if constexpr (Forward<ScalarOf<A>>) {
    return dual_spectrum(function, DualMatrix<ScalarOf<A>>::split(a));
  } else {
    Output<Dynamic, Dynamic, A> vectors(a.rows(), a.cols());
    Output<Dynamic, 1, A> values(a.rows(), 1);
    const auto span = span_of(a);
    fill_spectrum(function, span, values.data, vectors.data);
    if constexpr (Active<A>) {
      tape.on_reverse([slots = span.slots, w = values.span(), v = vectors.span()] {
        pull_back_spectrum(slots, w, v.data, tape.adjoints() + v.slots.first);
      });
    }
    return std::tuple{vectors.finish(), values.finish()};
  }
}

template <MatrixLike A>
auto spectrum_values(const char* function, const A& a) {
  if constexpr (Forward<ScalarOf<A>>) {
    return std::get<1>(spectrum(function, a));
  } else {
    stan::math::check_square(function, "Matrix", a);
    Output<Dynamic, 1, A> values(a.rows(), 1);
    const auto span = span_of(a);
    double* const vectors = Active<A> ? tape.allocate<double>(span.size()) : nullptr;
    fill_spectrum(function, span, values.data, vectors);
    if constexpr (Active<A>) {
      tape.on_reverse([slots = span.slots, w = values.span(), vectors] {
        pull_back_spectrum(slots, w, vectors, nullptr);
      });
    }
    return values.finish();
  }
}

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/spectrum.cpp>
#endif
