// The choice of device, as CmdStan makes and reports it.
#pragma once

#include <stan/math/support/config.hpp>

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <string>
#include <vector>

namespace gemel::opencl {

struct Context {
  // Throws std::invalid_argument, listing the devices present, if this one is absent or unfit.
  // Call it before any other use of a device.
  GEMEL_API static void select_device(int platform_id, int device_id);

  // Whether there is a device to use. If not, work runs on the CPU, unless one was asked for.
  GEMEL_API static bool has_device() noexcept;

  // One for each device in use, or none. The first call chooses. GEMEL_OPENCL_SPREAD in the
  // environment adds the platform's other devices of the same model.
  GEMEL_API static std::vector<cl::Context> context();
  GEMEL_API static std::vector<cl::Platform> platform();
  GEMEL_API static std::vector<cl::Device> device();

  // Every platform and device with its capabilities, and the choice, as lines of text.
  GEMEL_API static std::string describe();
};

// Whether a device's kernels can use NVIDIA's matrix instruction for doubles.
GEMEL_API bool has_double_mma(const cl::Device& device);

}  // namespace gemel::opencl

namespace stan::math {

inline constexpr gemel::opencl::Context opencl_context;

}

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/devices.cpp>
#endif
