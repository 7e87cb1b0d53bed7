// The Cholesky factor of a device panel, and its adjoint.
#pragma once

#include <stan/math/opencl/triangular.hpp>

#include <optional>

namespace gemel::opencl {

// The factor of a square matrix that has elements, if it is finite, symmetric to within the
// tolerance, and positive definite.
GEMEL_API std::optional<DevicePanel> cholesky_panel(const DevicePanel& a, double tolerance);

// The adjoint of the matrix, given that of its factor l.
GEMEL_API DevicePanel cholesky_adjoint(const DevicePanel& l, const DevicePanel& l_adjoint);

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/cholesky_kernel.cpp>
#endif
