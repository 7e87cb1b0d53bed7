// The device in use: its buffers, its kernels and one in-order queue. No OpenCL type shows here.
#pragma once

#include <stan/math/support/config.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace gemel::opencl {

struct DeviceInfo {
  std::string name;
  bool is_gpu;
  std::size_t compute_units;
  std::size_t group_size;  // the work-group size that kernels should use: a power of two
};

// The device in use, or null if there is none with double precision. The first call chooses it.
GEMEL_API const DeviceInfo* device();

// Small work stays on the host unless this is on. GEMEL_OPENCL_FORCE in the environment sets it.
GEMEL_API void force_device(bool on);
GEMEL_API bool is_device_forced();

// The number of kernels that this process has launched.
GEMEL_API std::size_t launch_count();

// Whether the twin manifest defers this mirrored pair, so that the CPU code must run instead.
GEMEL_API bool is_deferred(std::string_view pair);

// Device memory from a pool. Copies share it.
class Buffer {
 public:
  Buffer() = default;
  GEMEL_API explicit Buffer(std::size_t bytes);

  explicit operator bool() const { return memory_ != nullptr; }

  // Without `wait`, the source must stay as it is until a later read returns.
  GEMEL_API void write(const void* from, std::size_t bytes, bool wait = true) const;
  GEMEL_API void read(void* to, std::size_t bytes, std::size_t offset = 0) const;

 private:
  friend class Kernel;
  struct Memory;
  std::shared_ptr<Memory> memory_;
};

// A kernel's argument: a global pointer, a double or a long.
using Argument = std::variant<Buffer, double, std::ptrdiff_t>;

// A kernel that is built for the device on first use. Threads may share it.
// GEMEL_OPENCL_PRINT in the environment prints each source as it is built.
class Kernel {
 public:
  // The source may use doubles, and GROUP_SIZE.
  GEMEL_API Kernel(std::string name, std::string source);

  // Queues `groups` work groups of device()->group_size items.
  GEMEL_API void launch(std::size_t groups, const std::vector<Argument>& arguments) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/runtime.cpp>
#endif
