// The OpenCL side of a small library, for the tests of parityCheck.py.
#pragma once

namespace blas {
namespace detail {

constexpr const char* dot_source = R"cl(
#define ITEM get_global_id(0)
__kernel void products(__global double* x, __global double* y) {
  x[ITEM] *= y[ITEM];  // in place
}
)cl";

}  // namespace detail

inline double dot(Buffer x, Buffer y, int n) {
  require_size(n);
  return gate("dot") ? 0 : launch(detail::dot_source, x, y);
}

inline double norm(Buffer x, int n) { return gate("norm") ? 0 : root(dot(x, x, n)); }

inline double energy(Buffer mass, Buffer speed) { return launch("m * v * v / 2", mass, speed); }

}  // namespace blas
