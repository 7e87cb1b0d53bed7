#ifndef GEMEL_OPENCL_RUNTIME_CPP
#define GEMEL_OPENCL_RUNTIME_CPP
#include <stan/math/opencl/runtime.hpp>

#include <stan/math/opencl/deferrals.hpp>
#include <stan/math/opencl/program_cache.hpp>
#include <stan/math/opencl/session.hpp>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <map>
#include <mutex>
#include <stdexcept>

namespace gemel::opencl {
namespace detail {

inline std::atomic<bool> forced = std::getenv("GEMEL_OPENCL_FORCE") != nullptr;
inline std::atomic<bool> vendor_kernels = std::getenv("GEMEL_OPENCL_PORTABLE") == nullptr;
inline std::atomic<bool> handover = true;
inline std::atomic<std::size_t> launches = 0;

// The driver's own copy serves as well below this size.
inline constexpr std::size_t least_staged_bytes = Staging::piece_bytes / 16;

}  // namespace detail

GEMEL_API const DeviceInfo* device() {
  return detail::session().sites.empty() ? nullptr : &detail::session().sites.front().info;
}

GEMEL_API void force_device(bool on) { detail::forced = on; }
GEMEL_API bool is_device_forced() { return detail::forced; }
GEMEL_API void allow_vendor_kernels(bool on) { detail::vendor_kernels = on; }
GEMEL_API bool are_vendor_kernels_allowed() { return detail::vendor_kernels; }
GEMEL_API void allow_handover(bool on) { detail::handover = on; }
GEMEL_API bool is_handover_allowed() { return detail::handover; }
GEMEL_API std::size_t launch_count() { return detail::launches; }
GEMEL_API std::size_t device_of_thread() { return detail::own_queue().site.index; }

GEMEL_API void finish_queue() {
  detail::reporting_errors([] { detail::own_queue().commands.finish(); });
}

GEMEL_API bool is_deferred(std::string_view pair) { return deferrals().contains(pair); }

struct Buffer::Memory {
  explicit Memory(std::size_t wanted_bytes) : wanted(wanted_bytes) {
    const DeviceInfo& info = maker.site.info;
    if (wanted > info.largest_buffer_bytes) {
      throw std::length_error("OpenCL: " + std::to_string(wanted) + " bytes are more than " +
                              info.name + " allows in one buffer (" +
                              std::to_string(info.largest_buffer_bytes) + ")");
    }
    // Eight sizes to each doubling let buffers be reused, and waste at most an eighth.
    const std::size_t step = std::max<std::size_t>(256, std::bit_floor(wanted) / 8);
    bytes = std::min(std::max(step, (wanted + step - 1) / step * step), info.largest_buffer_bytes);
    maker.attempt([&] { buffer = maker.site.take(&maker, bytes); });
  }
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;

  ~Memory() { maker.site.give_back(is_shared ? nullptr : &maker, bytes, std::move(buffer)); }

  // What this queue may use. Another device gets a copy, which stays there.
  const cl::Buffer& seen_by(detail::Queue& user) {
    if (&user == &maker) {
      return buffer;
    }
    const std::lock_guard lock(mutex);
    if (!is_shared) {
      maker.commands.finish();
      is_shared = true;
    }
    if (&user.site == &maker.site) {
      return buffer;
    }
    Buffer& known = copies[&user.site];
    if (!known) {
      std::vector<char> contents(std::max<std::size_t>(wanted, 1));
      maker.commands.enqueueReadBuffer(buffer, CL_TRUE, 0, contents.size(), contents.data());
      const Buffer copy(contents.size());
      copy.write(contents.data(), contents.size());
      known = copy;
    }
    return known.memory_->seen_by(user);
  }

  detail::Queue& maker = detail::own_queue();
  std::size_t wanted;
  std::size_t bytes;
  cl::Buffer buffer;

  std::mutex mutex;
  bool is_shared = false;
  std::map<const detail::Site*, Buffer> copies;
};

GEMEL_API Buffer::Buffer(std::size_t bytes) : memory_(std::make_shared<Memory>(bytes)) {}

GEMEL_API bool Buffer::is_writable() const {
  return memory_.use_count() == 1 && &memory_->maker == &detail::own_queue() && !memory_->is_shared;
}

GEMEL_API void Buffer::write(const void* from, std::size_t bytes, bool wait) const {
  if (bytes > 0) {
    detail::Queue& queue = detail::own_queue();
    queue.attempt([&] {
      const cl::Buffer& to = memory_->seen_by(queue);
      if (bytes >= detail::least_staged_bytes) {
        queue.staging().write(to, from, bytes);
      } else {
        queue.commands.enqueueWriteBuffer(to, wait ? CL_TRUE : CL_FALSE, 0, bytes, from);
      }
    });
  }
}

GEMEL_API void Buffer::read(void* to, std::size_t bytes, std::size_t offset) const {
  if (bytes > 0) {
    detail::Queue& queue = detail::own_queue();
    queue.attempt([&] {
      const cl::Buffer& from = memory_->seen_by(queue);
      if (bytes >= detail::least_staged_bytes) {
        queue.staging().read(from, offset, bytes,
                             [&](const void* piece, std::size_t start, std::size_t count) {
                               std::memcpy(static_cast<char*>(to) + start, piece, count);
                             });
      } else {
        queue.commands.enqueueReadBuffer(from, CL_TRUE, offset, bytes, to);
      }
    });
  }
}

GEMEL_API void Buffer::read_pieces(std::size_t bytes, const PieceUse& use) const {
  if (bytes > 0) {
    detail::Queue& queue = detail::own_queue();
    detail::reporting_errors([&] { queue.staging().read(memory_->seen_by(queue), 0, bytes, use); });
  }
}

struct Kernel::State {
  std::string name;
  std::string source;
  std::mutex mutex;  // setting a kernel's arguments is not thread-safe
  std::map<const detail::Site*, cl::Kernel*> built;

  cl::Kernel& built_for(const detail::Site& site) {
    cl::Kernel*& kernel = built[&site];
    if (kernel != nullptr) {
      return *kernel;
    }
    const std::string text = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#define GROUP_SIZE " +
                             std::to_string(site.info.group_size) + "\n" + source;
    if (std::getenv("GEMEL_OPENCL_PRINT") != nullptr) {
      std::cerr << text << '\n';
    }
    try {
      kernel = &detail::session().keep(
          {detail::built_program(site.context, site.device, text), name.c_str()});
    } catch (const cl::BuildError& error) {
      std::string log;
      for (const auto& entry : error.getBuildLog()) {
        log += entry.second;
      }
      throw std::runtime_error("OpenCL: kernel " + name + " failed to build on " + site.info.name +
                               ":\n" + log + "\n" + text);
    }
    return *kernel;
  }
};

GEMEL_API Kernel::Kernel(std::string name, std::string source) : state_(std::make_shared<State>()) {
  state_->name = std::move(name);
  state_->source = std::move(source);
}

GEMEL_API void Kernel::launch(std::size_t groups, const std::vector<Argument>& arguments) const {
  detail::Queue& queue = detail::own_queue();
  const std::size_t size = queue.site.info.group_size;
  if (groups > (std::size_t{1} << 31U) / size) {
    throw std::length_error("OpenCL: kernel " + state_->name +
                            " would need more than 2^31 work items");
  }
  const std::lock_guard lock(state_->mutex);
  queue.attempt([&] {
    cl::Kernel& kernel = state_->built_for(queue.site);
    cl_uint index = 0;
    for (const Argument& argument : arguments) {
      if (const auto* buffer = std::get_if<Buffer>(&argument)) {
        kernel.setArg(index++, buffer->memory_->seen_by(queue));
      } else if (const auto* real = std::get_if<double>(&argument)) {
        kernel.setArg(index++, *real);
      } else {
        kernel.setArg(index++, static_cast<cl_long>(std::get<std::ptrdiff_t>(argument)));
      }
    }
    queue.commands.enqueueNDRangeKernel(kernel, cl::NullRange, groups * size, size);
  });
  ++detail::launches;
}

}  // namespace gemel::opencl
#endif
