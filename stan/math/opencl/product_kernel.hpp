// The product of rectangles of device matrices. cpu/panel.hpp is its twin.
#pragma once

#include <stan/math/opencl/panel.hpp>

namespace gemel::opencl {

// c = a b, c = -a b or c -= a b.
enum class ProductUse { assign, negate, subtract };

// No size is 0, and the elements of c are none of those of a or b. A factor that is marked as a
// triangle has zeros elsewhere, which may be skipped. If c is marked as lower, the product counts
// as 0 above the diagonal.
GEMEL_API void queue_product(const DevicePanel& c, ProductUse use, const DevicePanel& a,
                             const DevicePanel& b);

// The same into a new matrix.
inline DevicePanel panel_product(const DevicePanel& a, const DevicePanel& b,
                                 PanelPart part = PanelPart::whole,
                                 ProductUse use = ProductUse::assign) {
  DevicePanel c = new_device_panel(a.rows, b.cols).only(part);
  queue_product(c, use, a, b);
  return c;
}

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/product_kernel.cpp>
#endif
