// Products and Cholesky factors of trees, each with its step on the tape. They always launch
// kernels, so the caller checks the sizes, of which none is 0, and that the device may be used.
#pragma once

#include <stan/math/opencl/generator/tree.hpp>

#include <optional>

namespace gemel::opencl {

// a b, in a shape of that size.
GEMEL_API Tree shaped_product_of(const Tree& a, const Tree& b, const Shape& shape);

inline Tree matrix_product_of(const Tree& a, const Tree& b) {
  return shaped_product_of(a, b, Shape::of_matrix(a.rows(), b.cols()));
}

// Nothing unless x is positive definite, and symmetric within the tolerance.
GEMEL_API std::optional<Tree> cholesky_of(const Tree& x, double tolerance);

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/dense.cpp>
#endif
