#ifndef GEMEL_CPU_PRODUCT_CPP
#define GEMEL_CPU_PRODUCT_CPP
#include <stan/math/cpu/adjoint_room.hpp>
#include <stan/math/cpu/product.hpp>

#include <stan/math/cpu/panel.hpp>

#include <algorithm>

namespace gemel::host {

GEMEL_API void multiply_values(const Span<double>& a, const Span<double>& b, double* c) {
  std::fill_n(c, a.rows * b.cols, 0.0);
  if (b.cols == 1 && !is_tiny(a)) {
    add_product({a, 0, a.rows}, b.data, c);
  } else if (a.rows == 1 && !is_tiny(b)) {
    add_transposed_product({b, 0, b.rows}, a.data, c);
  } else {
    add_panel_product({c, a.rows, b.cols}, 1, panel_of(a), panel_of(b));
  }
}

GEMEL_API void pull_back_left(Slots a, const Span<double>& b, const Span<double>& c_adjoint) {
  add_through(a, c_adjoint.rows, b.rows, [&](Panel<double> target) {
    if (target.rows == 1 && !is_tiny(b)) {
      add_product({b, 0, b.rows}, c_adjoint.data, target.data);
    } else {
      add_panel_product(target, 1, panel_of(c_adjoint), panel_of(b).transposed());
    }
  });
}

GEMEL_API void pull_back_right(const Span<double>& a, Slots b, const Span<double>& c_adjoint) {
  add_through(b, a.cols, c_adjoint.cols, [&](Panel<double> target) {
    if (c_adjoint.cols == 1 && !is_tiny(a)) {
      add_transposed_product({a, 0, a.rows}, c_adjoint.data, target.data);
    } else {
      add_panel_product(target, 1, panel_of(a).transposed(), panel_of(c_adjoint));
    }
  });
}

}  // namespace gemel::host
#endif
