// Factorisations of a matrix.
#pragma once

#include <stan/math/cpu/cholesky.hpp>

namespace stan::math {

template <gemel::Container A>
auto cholesky_decompose(const A& a) {
  if constexpr (gemel::OnDevice<A>) {
    return A::Drivers::cholesky("cholesky_decompose", a);
  } else {
    return gemel::host::cholesky("cholesky_decompose", a);
  }
}

}  // namespace stan::math
