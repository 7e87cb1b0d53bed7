// The product of rectangles of device matrices. cpu/panel.hpp is its twin.
#pragma once

#include <stan/math/opencl/runtime.hpp>
#include <stan/math/tape/span.hpp>

namespace gemel::opencl {

// Part of a column-major matrix of doubles, or the transpose of one.
struct DevicePanel {
  Buffer buffer;
  Index rows;
  Index cols;
  Strides strides{1, rows};
  Index first = 0;

  DevicePanel block(Index i, Index j, Index row_count, Index col_count) const {
    return {buffer, row_count, col_count, strides, first + i * strides.row + j * strides.col};
  }
  DevicePanel transposed() const { return {buffer, cols, rows, {strides.col, strides.row}, first}; }
};

// A matrix whose elements are unset.
inline DevicePanel new_device_panel(Index rows, Index cols) {
  return {Buffer(rows * cols * sizeof(double)), rows, cols};
}

// How many groups of this size cover `count`.
inline Index groups_for(Index count, Index size = static_cast<Index>(device()->group_size)) {
  return (count + size - 1) / size;
}

// `subtract_lower` leaves the elements above the diagonal undefined.
enum class ProductUse { assign, subtract, subtract_lower };

// Queues c = a b or c -= a b. No size is 0, and the elements of c are none of those of a or b.
GEMEL_API void queue_product(const DevicePanel& c, ProductUse use, const DevicePanel& a,
                             const DevicePanel& b);

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/product_kernel.cpp>
#endif
