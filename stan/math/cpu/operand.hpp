// Any flat argument as a dense operand.
#pragma once

#include <stan/math/cpu/panel.hpp>
#include <stan/math/cpu/scalar.hpp>
#include <stan/math/tape/var_matrix.hpp>

namespace gemel::host {

// A container or a scalar of data or vars. The span may point into x.
template <class T>
DenseOperand any_operand(const T& x) {
  if constexpr (Real<T>) {
    auto* const value = tape.allocate<double>(1);
    *value = plain_value(x);
    if constexpr (Var<T>) {
      return {{value, 1}, Slots::from(x.slot())};
    } else {
      return {{value, 1}, {}};
    }
  } else if constexpr (Integer<ScalarOf<T>>) {
    auto* const values = tape.allocate<double>(x.size());
    std::copy(x.begin(), x.end(), values);
    return {{values, std::ssize(x)}, {}};
  } else {
    return dense_operand(span_of(x));
  }
}

}  // namespace gemel::host
