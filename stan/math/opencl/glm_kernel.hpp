// The linear part of a generalised linear model on the device. cpu/glm_tiles.hpp is its twin.
#pragma once

#include <stan/math/opencl/element_kernel.hpp>
#include <stan/math/opencl/product_kernel.hpp>
#include <stan/math/tape/span.hpp>

namespace gemel::opencl {

// Column c of x beta is added to a job's operand number `position` + c. No size is 0.
struct GlmFactors {
  std::size_t position;
  DevicePanel x;
  Span<double> beta;
  bool wants_x;
  bool wants_beta;
};

struct GlmOutcome : Outcome {
  Buffer d_x{};
  double* d_beta = nullptr;  // on the arena
};

GEMEL_API GlmOutcome run_glm_kernel(const ElementKernel& kernel, const Job& job,
                                    const GlmFactors& factors);

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/glm_kernel.cpp>
#endif
