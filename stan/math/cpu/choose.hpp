// The CPU driver for a function whose result is one of its two arguments, at matrices of vars.
#pragma once

#include <stan/math/cpu/map.hpp>

namespace gemel::host {

template <class T>
concept MatrixOfVars = std::derived_from<T, Eigen::MatrixBase<T>> && Var<ScalarOf<T>>;

template <class F, MatrixOfVars X, MatrixOfVars Y>
auto choose_vars(const char* function, const X& x, const Y& y) {
  const auto [rows, cols] = common_shape<FunctionElement<F, 2>>(function, x, y);
  const var* const a = elements_of(x).data;
  const var* const b = elements_of(y).data;
  double* __restrict const values = tape.allocate<double>(rows * cols);
  Slot* __restrict const slots = tape.allocate<Slot>(rows * cols);
  for (Index i = 0; i < rows * cols; ++i) {
    const var u = a[i];
    const var v = b[i];
    const bool first = F::takes_first(u.val(), v.val());
    values[i] = first ? u.val() : v.val();
    slots[i] = static_cast<Slot>(first ? u.slot() : v.slot());
  }
  return var_block<rows_like<X>, cols_like<X>>({{values, rows, cols}, {.list = slots}});
}

}  // namespace gemel::host
