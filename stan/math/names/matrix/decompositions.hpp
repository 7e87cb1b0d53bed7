// Factorisations of a matrix.
#pragma once

#include <stan/math/cpu/cholesky.hpp>
#include <stan/math/cpu/qr.hpp>
#include <stan/math/cpu/spectrum.hpp>
#include <stan/math/cpu/svd.hpp>

#include <tuple>

namespace gemel {

// Clients assign tuples member by member, so each must be a matrix and not an expression.
template <class... T>
std::tuple<Plain<T>...> owning_tuple(std::tuple<T...> parts) {
  return parts;
}

}  // namespace gemel

namespace stan::math {

template <gemel::Container A>
auto cholesky_decompose(const A& a) {
  if constexpr (gemel::OnDevice<A>) {
    return A::Drivers::cholesky("cholesky_decompose", a);
  } else {
    return gemel::host::cholesky("cholesky_decompose", "Matrix", a);
  }
}

// The eigenvectors as columns, and the eigenvalues in ascending order.
auto eigendecompose_sym(const gemel::MatrixLike auto& a) {
  return gemel::owning_tuple(gemel::host::spectrum("eigendecompose_sym", a));
}

auto eigenvectors_sym(const gemel::MatrixLike auto& a) {
  return std::get<0>(gemel::host::spectrum("eigenvectors_sym", a));
}

auto eigenvalues_sym(const gemel::MatrixLike auto& a) {
  return gemel::host::spectrum_values("eigenvalues_sym", a);
}

auto qr(const gemel::MatrixLike auto& a) {
  using enum gemel::host::QrPart;
  return gemel::owning_tuple(gemel::host::qr_parts("qr", a, full, full));
}

auto qr_Q(const gemel::MatrixLike auto& a) {
  using enum gemel::host::QrPart;
  return std::get<0>(gemel::host::qr_parts("qr_Q", a, full, none));
}

auto qr_R(const gemel::MatrixLike auto& a) {
  using enum gemel::host::QrPart;
  return std::get<1>(gemel::host::qr_parts("qr_R", a, none, full));
}

auto qr_thin(const gemel::MatrixLike auto& a) {
  using enum gemel::host::QrPart;
  return gemel::owning_tuple(gemel::host::qr_parts("qr_thin", a, thin, thin));
}

auto qr_thin_Q(const gemel::MatrixLike auto& a) {
  using enum gemel::host::QrPart;
  return std::get<0>(gemel::host::qr_parts("qr_thin_Q", a, thin, none));
}

auto qr_thin_R(const gemel::MatrixLike auto& a) {
  using enum gemel::host::QrPart;
  return std::get<1>(gemel::host::qr_parts("qr_thin_R", a, none, thin));
}

// The tuple of U, the singular values in descending order, and V.
template <gemel::MatrixLike A>
  requires gemel::Reals<A>
auto svd(const A& a) {
  return gemel::owning_tuple(gemel::host::svd_parts("svd", a, true));
}

template <gemel::MatrixLike A>
  requires gemel::Reals<A>
auto svd_U(const A& a) {
  return std::get<0>(gemel::host::svd_parts("svd_U", a, true));
}

template <gemel::MatrixLike A>
  requires gemel::Reals<A>
auto singular_values(const A& a) {
  return std::get<1>(gemel::host::svd_parts("singular_values", a, false));
}

template <gemel::MatrixLike A>
  requires gemel::Reals<A>
auto svd_V(const A& a) {
  return std::get<2>(gemel::host::svd_parts("svd_V", a, true));
}

}  // namespace stan::math
