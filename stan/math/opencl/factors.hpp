// A square device matrix in a form that solves linear systems. cpu/factors.hpp is its twin.
#pragma once

#include <stan/math/cpu/matrix_form.hpp>
#include <stan/math/opencl/triangular.hpp>

#include <optional>
#include <vector>

namespace gemel::opencl {

struct DeviceFactors {
  host::MatrixForm form;
  DevicePanel triangles;
  std::vector<Index> pivots{};  // of a general matrix: step i exchanged rows i and pivots[i]

  // x has elements. There are no factors if the host would reject it.
  GEMEL_API static std::optional<DeviceFactors> of(host::MatrixForm form, const DevicePanel& x,
                                                   double tolerance);

  // b = inverse(a) b, or inverse(a') b. A singular matrix gives infinities or NaN.
  GEMEL_API void solve(const DevicePanel& b, bool transposed) const;
};

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/factors.cpp>
#endif
