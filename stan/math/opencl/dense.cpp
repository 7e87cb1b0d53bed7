#ifndef GEMEL_OPENCL_DENSE_CPP
#define GEMEL_OPENCL_DENSE_CPP
#include <stan/math/opencl/dense.hpp>

#include <stan/math/opencl/cholesky_kernel.hpp>
#include <stan/math/opencl/dense_leaf.hpp>

namespace gemel::opencl {

GEMEL_API Tree shaped_product_of(const Tree& a, const Tree& b, const Shape& shape) {
  const DenseLeaf left(a);
  const DenseLeaf right(b);
  return dense_result(
      shape, panel_product(left.panel(), right.panel()), a.is_active() || b.is_active(),
      [left, right](const DevicePanel& adjoint) {
        left.add_adjoint([&] { return panel_product(adjoint, right.panel().transposed()); });
        right.add_adjoint([&] { return panel_product(left.panel().transposed(), adjoint); });
      });
}

GEMEL_API std::optional<Tree> cholesky_of(const Tree& x, double tolerance) {
  const DenseLeaf leaf(x);
  const std::optional<DevicePanel> factor = cholesky_panel(leaf.panel(), tolerance);
  if (!factor) {
    return std::nullopt;
  }
  return dense_result(Shape::of_matrix(x.rows(), x.cols()), *factor, x.is_active(),
                      [leaf, l = *factor](const DevicePanel& adjoint) {
                        leaf.add_adjoint([&] { return cholesky_adjoint(l, adjoint); });
                      });
}

}  // namespace gemel::opencl
#endif
