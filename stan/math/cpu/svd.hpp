// The thin singular value decomposition a = u diag(s) v', with its derivatives. Those of the
// vectors are infinite or NaN where values coincide, or where a is oblong and a value is 0.
#pragma once

#include <stan/math/cpu/dual_matrix.hpp>
#include <stan/math/cpu/panel.hpp>

#include <algorithm>
#include <tuple>

namespace gemel::host {

// Fills s in descending order, and the vectors unless u is null. Throws std::domain_error unless a
// is finite.
GEMEL_API void fill_svd(const char* function, Span<double> a, double* u, double* s, double* v);

GEMEL_API void pull_back_svd(Slots a, const VarSpan& u, const VarSpan& s, const VarSpan& v);

// The tuple of u, s and v. Without `with_vectors`, u and v may be empty.
template <MatrixLike A>
auto svd_parts(const char* function, const A& a, bool with_vectors);

// The tangent of u, from `moved` = da v and p = u' da v. That of v comes from the transposes.
template <class S>
MatrixOf<S> singular_vector_tangents(const MatrixOf<S>& u, const MatrixOf<S>& s,
                                     const MatrixOf<S>& moved, const MatrixOf<S>& p) {
  MatrixOf<S> turns = p;
  for (Index j = 0; j < p.cols(); ++j) {
    for (Index i = 0; i < p.rows(); ++i) {
      turns(i, j) =
          i == j ? S(0.0) : (p(i, j) * s(j) + s(i) * p(j, i)) / (s(j) + s(i)) / (s(j) - s(i));
    }
  }
  MatrixOf<S> tangents = matrix_product(u, turns);
  if (u.rows() > u.cols()) {
    const MatrixOf<S> within = matrix_product(u, p);
    for (Index i = 0; i < u.size(); ++i) {
      tangents(i) += (moved(i) - within(i)) / s(i / u.rows());
    }
  }
  return tangents;
}

template <class D>
auto dual_svd(const char* function, const DualMatrix<D>& a, bool with_vectors) {
  using Matrix = MatrixOf<typename D::Scalar>;
  const auto found = svd_parts(function, a.values, true);
  const Matrix u = std::get<0>(found);
  const Matrix s = std::get<1>(found);
  const Matrix v = std::get<2>(found);
  const Matrix moved = matrix_product(a.tangents, v);
  const Matrix p = matrix_product<typename D::Scalar>(u.transpose(), moved);
  std::tuple<MatrixOf<D>, Eigen::Matrix<D, Dynamic, 1>, MatrixOf<D>> result;
  std::get<1>(result) = DualMatrix<D>{s, p.diagonal()}.joined();
  if (with_vectors) {
    const Matrix other = matrix_product(Matrix(a.tangents.transpose()), u);
    std::get<0>(result) = DualMatrix<D>{u, singular_vector_tangents(u, s, moved, p)}.joined();
    std::get<2>(result) =
        DualMatrix<D>{v, singular_vector_tangents(v, s, other, Matrix(p.transpose()))}.joined();
  }
  return result;
}

template <MatrixLike A>
auto svd_parts(const char* function, const A& a, bool with_vectors) {
  if constexpr (Forward<ScalarOf<A>>) {
    return dual_svd(function, DualMatrix<ScalarOf<A>>::split(a), with_vectors);
  } else {
    const Index count = std::min(a.rows(), a.cols());
    const Index vectors = with_vectors || Active<A> ? count : 0;
    Output<Dynamic, Dynamic, A> u(a.rows(), vectors);
    Output<Dynamic, 1, A> s(count, 1);
    Output<Dynamic, Dynamic, A> v(a.cols(), vectors);
    const auto span = span_of(a);
    fill_svd(function, span, vectors > 0 ? u.data : nullptr, s.data, v.data);
    if constexpr (Active<A>) {
      tape.on_reverse([slots = span.slots, u = u.span(), s = s.span(), v = v.span()] {
        pull_back_svd(slots, u, s, v);
      });
    }
    return std::tuple{u.finish(), s.finish(), v.finish()};
  }
}

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/svd.cpp>
#endif
