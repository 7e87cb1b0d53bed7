// Stan's names for the decompositions that have complex factors.
#pragma once

#include <stan/math/names/complex/factors.hpp>
#include <stan/math/names/matrix/decompositions.hpp>

#include <tuple>

namespace gemel::cx {

template <class D, MatrixLike A>
auto decompose(const char* function, const A& a, bool whole = true) {
  if constexpr (Complexes<A>) {
    return factors_of<D>(function, MatrixOf<Part<A>>(a), whole);
  } else {
    return factors_of<D>(function, stan::math::to_complex(a), whole);
  }
}

template <class S>
Eigen::Matrix<std::complex<S>, Dynamic, 1> as_column(const MatrixOf<S>& x) {
  return x.reshaped();
}

template <Structure structure>
auto eigensystem(const char* function, const MatrixLike auto& a, bool whole = true) {
  stan::math::check_square(function, "Matrix", a);
  auto [values, vectors] = decompose<Eigensystem<structure>>(function, a, whole);
  return std::tuple(std::move(vectors), as_column(values));
}

template <class A>
inline constexpr Structure general = Complexes<A> ? Structure::complex : Structure::real;

auto schur(const char* function, const MatrixLike auto& a, bool whole = true) {
  stan::math::check_square(function, "Matrix", a);
  auto [t, u] = decompose<Schur>(function, a, whole);
  return std::tuple(std::move(u), std::move(t));
}

auto singular_system(const char* function, const MatrixLike auto& a, bool whole = true) {
  auto [s, u, v] = decompose<SingularSystem>(function, a, whole);
  if (a.size() == 0) {
    u.resize(a.rows(), 0);
    v.resize(a.cols(), 0);
  }
  return std::tuple(std::move(u), stan::math::get_real(as_column(s)), std::move(v));
}

}  // namespace gemel::cx

namespace stan::math {

// The eigenvectors as columns, and the eigenvalues.
template <gemel::MatrixLike A>
auto eigendecompose(const A& a) {
  return gemel::cx::eigensystem<gemel::cx::general<A>>("eigendecompose", a);
}

template <gemel::MatrixLike A>
auto eigenvectors(const A& a) {
  return std::get<0>(gemel::cx::eigensystem<gemel::cx::general<A>>("eigenvectors", a));
}

template <gemel::MatrixLike A>
auto eigenvalues(const A& a) {
  return std::get<1>(gemel::cx::eigensystem<gemel::cx::general<A>>("eigenvalues", a, false));
}

// These three take a Hermitian or a symmetric matrix, and sort the eigenvalues by real part.
template <gemel::MatrixLike A>
  requires gemel::Complexes<A>
auto eigendecompose_sym(const A& a) {
  return gemel::cx::eigensystem<gemel::cx::Structure::symmetric>("eigendecompose_sym", a);
}

template <gemel::MatrixLike A>
  requires gemel::Complexes<A>
auto eigenvectors_sym(const A& a) {
  return std::get<0>(
      gemel::cx::eigensystem<gemel::cx::Structure::symmetric>("eigenvectors_sym", a));
}

template <gemel::MatrixLike A>
  requires gemel::Complexes<A>
auto eigenvalues_sym(const A& a) {
  return std::get<1>(
      gemel::cx::eigensystem<gemel::cx::Structure::symmetric>("eigenvalues_sym", a, false));
}

auto complex_schur_decompose(const gemel::MatrixLike auto& a) {
  return gemel::cx::schur("complex_schur_decompose", a);
}

auto complex_schur_decompose_u(const gemel::MatrixLike auto& a) {
  return std::get<0>(gemel::cx::schur("complex_schur_decompose_u", a));
}

auto complex_schur_decompose_t(const gemel::MatrixLike auto& a) {
  return std::get<1>(gemel::cx::schur("complex_schur_decompose_t", a, false));
}

template <gemel::MatrixLike A>
  requires gemel::Complexes<A>
auto svd(const A& a) {
  return gemel::cx::singular_system("svd", a);
}

template <gemel::MatrixLike A>
  requires gemel::Complexes<A>
auto svd_U(const A& a) {
  return std::get<0>(gemel::cx::singular_system("svd_U", a));
}

template <gemel::MatrixLike A>
  requires gemel::Complexes<A>
auto singular_values(const A& a) {
  return std::get<1>(gemel::cx::singular_system("singular_values", a, false));
}

template <gemel::MatrixLike A>
  requires gemel::Complexes<A>
auto svd_V(const A& a) {
  return std::get<2>(gemel::cx::singular_system("svd_V", a));
}

}  // namespace stan::math
