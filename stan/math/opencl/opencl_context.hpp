// The choice of device, as CmdStan makes and reports it.
#pragma once

#include <stan/math/support/config.hpp>

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <vector>

namespace gemel::opencl {

struct Context {
  // Throws std::invalid_argument, listing the devices present, if this one is absent or unfit.
  // Call it before any other use of a device.
  GEMEL_API static void select_device(int platform_id, int device_id);

  // The one in use, or none.
  GEMEL_API static std::vector<cl::Platform> platform();
  GEMEL_API static std::vector<cl::Device> device();
};

}  // namespace gemel::opencl

namespace stan::math {

inline constexpr gemel::opencl::Context opencl_context;

}

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/devices.cpp>
#endif
