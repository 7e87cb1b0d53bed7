// Factorisations of a matrix.
#pragma once

#include <stan/math/cpu/cholesky.hpp>

namespace stan::math {

auto cholesky_decompose(const gemel::MatrixLike auto& a) {
  return gemel::host::cholesky("cholesky_decompose", a);
}

}  // namespace stan::math
