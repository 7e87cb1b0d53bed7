// Triangular solves on the device. cpu/triangular.hpp is its twin.
#pragma once

#include <stan/math/opencl/product_kernel.hpp>

namespace gemel::opencl {

// Where a recursive algorithm cuts `size` > `block` rows, so that the first part is whole blocks.
inline Index split_in_blocks(Index size, Index block) {
  return groups_for(size, 2 * block) * block;
}

// b = inverse(t) b, for a t that is marked as a triangle. The other is never read, nor is a unit
// diagonal. A zero on the diagonal gives infinities or NaN.
GEMEL_API void queue_solve(const DevicePanel& t, const DevicePanel& b, bool is_unit = false);

// The inverse of a lower triangle that has no zero on its diagonal, marked as lower.
GEMEL_API DevicePanel lower_inverse(const DevicePanel& l);

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/triangular.cpp>
#endif
