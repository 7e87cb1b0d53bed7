// Factorisations of a matrix.
#pragma once

#include <stan/math/cpu/cholesky.hpp>
#include <stan/math/cpu/spectrum.hpp>

namespace stan::math {

template <gemel::Container A>
auto cholesky_decompose(const A& a) {
  if constexpr (gemel::OnDevice<A>) {
    return A::Drivers::cholesky("cholesky_decompose", a);
  } else {
    return gemel::host::cholesky("cholesky_decompose", a);
  }
}

// The eigenvectors as columns, and the eigenvalues in ascending order.
auto eigendecompose_sym(const gemel::MatrixLike auto& a) {
  return gemel::host::spectrum("eigendecompose_sym", a);
}

auto eigenvectors_sym(const gemel::MatrixLike auto& a) {
  return std::get<0>(gemel::host::spectrum("eigenvectors_sym", a));
}

auto eigenvalues_sym(const gemel::MatrixLike auto& a) {
  return gemel::host::spectrum_values("eigenvalues_sym", a);
}

}  // namespace stan::math
