// The device in use: its buffers, its kernels and an in-order queue for each thread. No OpenCL
// type shows here. Threads may be spread over several devices, which are then all of one model.
#pragma once

#include <stan/math/support/config.hpp>

#include <cstddef>
#include <functional>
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
  std::size_t memory_bytes;
  std::size_t largest_buffer_bytes;
  bool has_mma;             // NVIDIA's matrix instruction for doubles
  std::size_t local_bytes;  // for one work group
};

// The device in use, or null if there is none with double precision. The first call chooses it.
GEMEL_API const DeviceInfo* device();

// Small work stays on the host unless this is on. GEMEL_OPENCL_FORCE in the environment sets it.
GEMEL_API void force_device(bool on);
GEMEL_API bool is_device_forced();

// Vendors' instructions are used where a device has them, unless this is turned off.
// GEMEL_OPENCL_PORTABLE in the environment does that.
GEMEL_API void allow_vendor_kernels(bool on);
GEMEL_API bool are_vendor_kernels_allowed();

// Whether kernels use NVIDIA's matrix and prefetch instructions, which are tuned for the same GPUs.
inline bool uses_ptx() { return device()->has_mma && are_vendor_kernels_allowed(); }

// The CPU's matrix algorithms hand large work to a GPU, unless this is turned off.
GEMEL_API void allow_handover(bool on);
GEMEL_API bool is_handover_allowed();

// Waits for the work that this thread has queued.
GEMEL_API void finish_queue();

// Which of Context::device() this thread uses.
GEMEL_API std::size_t device_of_thread();

// The number of kernels that this process has launched.
GEMEL_API std::size_t launch_count();

// Whether the twin manifest defers this mirrored pair, so that the CPU code must run instead.
GEMEL_API bool is_deferred(std::string_view pair);

// Device memory from a pool. Copies share it. Any thread may read it, but only the thread that
// made it may change it, and only until another has used it.
class Buffer {
 public:
  Buffer() = default;

  // Throws std::length_error past the device's limit for one buffer, and std::runtime_error if its
  // memory is full. Either leaves the device usable.
  GEMEL_API explicit Buffer(std::size_t bytes);

  explicit operator bool() const { return memory_ != nullptr; }

  // Whether this thread may change it, and no copy would see the change.
  GEMEL_API bool is_writable() const;

  // Without `wait`, the source must stay as it is until a later read returns.
  GEMEL_API void write(const void* from, std::size_t bytes, bool wait = true) const;
  GEMEL_API void read(void* to, std::size_t bytes, std::size_t offset = 0) const;

  // Reads with no copy on the host. `use` sees each piece once, perhaps on other threads and at the
  // same time, and must not use the device. The pieces start at multiples of 8 bytes.
  using PieceUse = std::function<void(const void* piece, std::size_t start, std::size_t bytes)>;
  GEMEL_API void read_pieces(std::size_t bytes, const PieceUse& use) const;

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

  // Queues `groups` work groups of device()->group_size items. More than 2^31 items throw
  // std::length_error, since some drivers number them with an int.
  GEMEL_API void launch(std::size_t groups, const std::vector<Argument>& arguments) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

// How many groups of this size cover `count`.
inline std::ptrdiff_t groups_for(
    std::ptrdiff_t count, std::ptrdiff_t size = static_cast<std::ptrdiff_t>(device()->group_size)) {
  return (count + size - 1) / size;
}

// A line of OpenCL C that names a constant.
std::string define(const std::string& name, std::integral auto value) {
  return "#define " + name + " " + std::to_string(value) + "\n";
}

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/runtime.cpp>
#endif
