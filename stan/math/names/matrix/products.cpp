#ifndef GEMEL_NAMES_MATRIX_PRODUCTS_CPP
#define GEMEL_NAMES_MATRIX_PRODUCTS_CPP
#include <stan/math/cpu/panel.hpp>
#include <stan/math/names/matrix/products.hpp>

#include <algorithm>

namespace gemel {

GEMEL_API void SelfProduct::values(double* y, Span<double> x) {
  const host::Panel<double> result{y, x.rows, x.rows};
  std::fill_n(y, result.size(), 0.0);
  host::add_lower_product(result, 1, host::panel_of(x), host::panel_of(x).transposed());
  host::mirror_lower(result);
}

GEMEL_API void SelfProduct::pull_back(const Adjoined& y, const Adjoined& x) {
  const Eigen::Map<const Eigen::MatrixXd> upstream(y.adjoint, y.rows, y.cols);
  double* const both = tape.allocate<double>(y.size());
  Eigen::Map<Eigen::MatrixXd>(both, y.rows, y.cols) = upstream + upstream.transpose();
  host::add_panel_product({x.adjoint, x.rows, x.cols}, 1, {both, y.rows, y.cols},
                          host::panel_of(x));
}

}  // namespace gemel
#endif
