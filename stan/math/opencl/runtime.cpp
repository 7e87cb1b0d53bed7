#ifndef GEMEL_OPENCL_RUNTIME_CPP
#define GEMEL_OPENCL_RUNTIME_CPP
#include <stan/math/opencl/runtime.hpp>

#include <stan/math/opencl/deferrals.hpp>
#include <stan/math/opencl/opencl_context.hpp>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdlib>
#include <iostream>
#include <map>
#include <mutex>
#include <stdexcept>

namespace gemel::opencl {
namespace detail {

// Adds the status code, which cl::Error leaves out of its text.
decltype(auto) reporting_errors(auto call) {
  try {
    return call();
  } catch (const cl::Error& error) {
    const bool full = error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE;
    throw std::runtime_error(std::string("OpenCL: ") + error.what() + " failed with status " +
                             std::to_string(error.err()) + (full ? " (out of device memory)" : ""));
  }
}

struct Session {
  explicit Session(const cl::Device& chosen)
      : device(chosen), context(chosen), queue(context, chosen) {
    const bool is_gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
    info = {device.getInfo<CL_DEVICE_NAME>(), is_gpu, device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
            std::min<std::size_t>(is_gpu ? 256 : 8,
                                  std::bit_floor(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>()))};
  }

  cl::Device device;
  cl::Context context;
  cl::CommandQueue queue;
  DeviceInfo info;
  std::size_t largest_buffer = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
  std::size_t pool_limit = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>() / 8;

  // The queue runs in order, so a buffer can be reused while its last kernel is still queued.
  std::mutex pool_mutex;
  std::multimap<std::size_t, cl::Buffer> pool;
  std::size_t pooled_bytes = 0;
};

// Never destroyed: at exit, the driver may have gone first.
inline Session* session() {
  static Session* const only = reporting_errors([] {
    const std::vector<cl::Device> chosen = Context::device();
    return chosen.empty() ? nullptr : new Session(chosen.front());
  });
  return only;
}

inline std::atomic<bool> forced = std::getenv("GEMEL_OPENCL_FORCE") != nullptr;
inline std::atomic<std::size_t> launches = 0;

}  // namespace detail

GEMEL_API const DeviceInfo* device() {
  return detail::session() != nullptr ? &detail::session()->info : nullptr;
}

GEMEL_API void force_device(bool on) { detail::forced = on; }
GEMEL_API bool is_device_forced() { return detail::forced; }
GEMEL_API std::size_t launch_count() { return detail::launches; }

GEMEL_API bool is_deferred(std::string_view pair) { return deferrals().contains(pair); }

struct Buffer::Memory {
  explicit Memory(std::size_t wanted) {
    if (wanted > session.largest_buffer) {
      throw std::length_error("OpenCL: " + std::to_string(wanted) + " bytes are more than " +
                              session.info.name + " allows in one buffer (" +
                              std::to_string(session.largest_buffer) + ")");
    }
    // Eight sizes to each doubling let buffers be reused, and waste at most an eighth.
    const std::size_t step = std::max<std::size_t>(256, std::bit_floor(wanted) / 8);
    bytes = std::min(std::max(step, (wanted + step - 1) / step * step), session.largest_buffer);
    const std::lock_guard lock(session.pool_mutex);
    if (auto spare = session.pool.extract(bytes)) {
      buffer = std::move(spare.mapped());
      session.pooled_bytes -= bytes;
    } else {
      buffer = cl::Buffer(session.context, CL_MEM_READ_WRITE, bytes);
    }
  }
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;

  ~Memory() {
    const std::lock_guard lock(session.pool_mutex);
    if (session.pooled_bytes + bytes <= session.pool_limit) {
      session.pooled_bytes += bytes;
      session.pool.emplace(bytes, std::move(buffer));
    }
  }

  detail::Session& session = *detail::session();
  std::size_t bytes;
  cl::Buffer buffer;
};

GEMEL_API Buffer::Buffer(std::size_t bytes)
    : memory_(detail::reporting_errors([&] { return std::make_shared<Memory>(bytes); })) {}

GEMEL_API void Buffer::write(const void* from, std::size_t bytes, bool wait) const {
  if (bytes > 0) {
    detail::reporting_errors([&] {
      detail::session()->queue.enqueueWriteBuffer(memory_->buffer, wait ? CL_TRUE : CL_FALSE, 0,
                                                  bytes, from);
    });
  }
}

GEMEL_API void Buffer::read(void* to, std::size_t bytes, std::size_t offset) const {
  if (bytes > 0) {
    detail::reporting_errors([&] {
      detail::session()->queue.enqueueReadBuffer(memory_->buffer, CL_TRUE, offset, bytes, to);
    });
  }
}

struct Kernel::State {
  std::string name;
  std::string source;
  std::mutex mutex;             // setting a kernel's arguments is not thread-safe
  cl::Kernel* built = nullptr;  // never released, like the session

  void build(const detail::Session& session) {
    const std::string text = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#define GROUP_SIZE " +
                             std::to_string(session.info.group_size) + "\n" + source;
    if (std::getenv("GEMEL_OPENCL_PRINT") != nullptr) {
      std::cerr << text << '\n';
    }
    const cl::Program program(session.context, text);
    try {
      program.build({session.device}, "-cl-std=CL1.2 -w");
    } catch (const cl::Error&) {
      throw std::runtime_error(
          "OpenCL: kernel " + name + " failed to build on " + session.info.name + ":\n" +
          program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(session.device) + "\n" + text);
    }
    built = new cl::Kernel(program, name.c_str());
  }
};

GEMEL_API Kernel::Kernel(std::string name, std::string source) : state_(std::make_shared<State>()) {
  state_->name = std::move(name);
  state_->source = std::move(source);
}

GEMEL_API void Kernel::launch(std::size_t groups, const std::vector<Argument>& arguments) const {
  const detail::Session& session = *detail::session();
  const std::lock_guard lock(state_->mutex);
  detail::reporting_errors([&] {
    if (state_->built == nullptr) {
      state_->build(session);
    }
    cl::Kernel& kernel = *state_->built;
    cl_uint index = 0;
    for (const Argument& argument : arguments) {
      if (const auto* buffer = std::get_if<Buffer>(&argument)) {
        kernel.setArg(index++, buffer->memory_->buffer);
      } else if (const auto* real = std::get_if<double>(&argument)) {
        kernel.setArg(index++, *real);
      } else {
        kernel.setArg(index++, static_cast<cl_long>(std::get<std::ptrdiff_t>(argument)));
      }
    }
    const std::size_t size = session.info.group_size;
    session.queue.enqueueNDRangeKernel(kernel, cl::NullRange, groups * size, size);
  });
  ++detail::launches;
}

}  // namespace gemel::opencl
#endif
