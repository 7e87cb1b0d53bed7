// The open devices, with the queues and the memory of each. Only runtime.cpp includes this.
#pragma once

#include <stan/math/opencl/runtime.hpp>
#include <stan/math/opencl/staging.hpp>

#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <stdexcept>

namespace gemel::opencl::detail {

inline bool is_lack_of_memory(const cl::Error& error) {
  return error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_OUT_OF_HOST_MEMORY;
}

// Adds the status code, which cl::Error leaves out of its text.
decltype(auto) reporting_errors(auto call) {
  try {
    return call();
  } catch (const cl::Error& error) {
    throw std::runtime_error(std::string("OpenCL: ") + error.what() + " failed with status " +
                             std::to_string(error.err()) +
                             (is_lack_of_memory(error) ? " (out of device memory)" : ""));
  }
}

inline DeviceInfo info_of(const cl::Device& device) {
  const bool is_gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
  const std::size_t largest_group = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
  return {device.getInfo<CL_DEVICE_NAME>(),
          is_gpu,
          device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
          std::min<std::size_t>(is_gpu ? 256 : 8, std::bit_floor(largest_group)),
          device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
          device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
          has_double_mma(device),
          device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()};
}

struct Queue;

// One device and its memory. A queue runs in order, so it can reuse a buffer of its own while that
// buffer's last kernel is still waiting.
class Site {
 public:
  Site(const cl::Context& opened, std::size_t place) : context(opened), index(place) {}

  cl::Buffer take(const Queue* user, std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    if (auto spare = spares_.extract({user, bytes})) {
      spare_bytes_ -= bytes;
      used_bytes_ += bytes;
      return std::move(spare.mapped());
    }
    // Drivers allocate lazily, and one on the CPU would go on until the system killed the process.
    if (used_bytes_ + bytes > info.memory_bytes) {
      throw std::runtime_error("OpenCL: out of device memory: " + std::to_string(bytes) +
                               " bytes more do not fit on " + info.name + ", where " +
                               std::to_string(used_bytes_) + " of " +
                               std::to_string(info.memory_bytes) + " are in use");
    }
    if (used_bytes_ + spare_bytes_ + bytes > info.memory_bytes) {
      drop_spares();
    }
    cl::Buffer fresh(context, CL_MEM_READ_WRITE, bytes);
    used_bytes_ += bytes;
    return fresh;
  }

  // `user` is the only queue that has seen the buffer, or else null.
  void give_back(const Queue* user, std::size_t bytes, cl::Buffer buffer) {
    const std::lock_guard lock(mutex_);
    used_bytes_ -= bytes;
    if (user != nullptr && spare_bytes_ + bytes <= info.memory_bytes / 8) {
      spare_bytes_ += bytes;
      spares_.emplace(std::pair(user, bytes), std::move(buffer));
    }
  }

  void make_room() {
    const std::lock_guard lock(mutex_);
    drop_spares();
  }

  const cl::Context context;
  const std::size_t index;
  const cl::Device device = context.getInfo<CL_CONTEXT_DEVICES>().front();
  const DeviceInfo info = info_of(device);

 private:
  void drop_spares() {
    spares_.clear();
    spare_bytes_ = 0;
  }

  std::mutex mutex_;
  std::multimap<std::pair<const Queue*, std::size_t>, cl::Buffer> spares_;
  std::size_t spare_bytes_ = 0;
  std::size_t used_bytes_ = 0;
};

// Lent to one thread at a time.
struct Queue {
  explicit Queue(Site& where) : site(where) {}

  Staging& staging() {
    if (!pinned) {
      pinned.emplace(site.context, commands);
    }
    return *pinned;
  }

  // Other processes share the device's memory, so it can run out before the count says so. Then
  // the call is made once more, with the pool emptied.
  void attempt(const auto& call) {
    reporting_errors([&] {
      try {
        call();
      } catch (const cl::Error& error) {
        if (!is_lack_of_memory(error)) {
          throw;
        }
        commands.finish();
        site.make_room();
        call();
      }
    });
  }

  Site& site;
  cl::CommandQueue commands{site.context, site.device};
  std::optional<Staging> pinned;
  bool is_lent = false;
};

class Session {
 public:
  explicit Session(const std::vector<cl::Context>& contexts) {
    for (const cl::Context& context : contexts) {
      sites.emplace_back(context, sites.size());
    }
  }

  // Queues are made on the devices in turn, and the first free one is lent.
  Queue& lend_queue() {
    const std::lock_guard lock(mutex_);
    const auto free = std::ranges::find(queues_, false, &Queue::is_lent);
    Queue& queue =
        free != queues_.end() ? *free : queues_.emplace_back(sites[queues_.size() % sites.size()]);
    queue.is_lent = true;
    return queue;
  }

  void return_queue(Queue& queue) {
    const std::lock_guard lock(mutex_);
    queue.is_lent = false;
  }

  cl::Kernel& keep(cl::Kernel kernel) {
    const std::lock_guard lock(mutex_);
    return kernels_.emplace_back(std::move(kernel));
  }

  std::deque<Site> sites;

 private:
  std::mutex mutex_;
  std::deque<Queue> queues_;
  std::deque<cl::Kernel> kernels_;
};

// Never destroyed: at exit, the driver may have gone first.
inline Session& session() {
  static Session* const only = reporting_errors([] { return new Session(Context::context()); });
  return *only;
}

inline Queue& own_queue() {
  struct Loan {
    Session& lender;
    Queue& queue;
    ~Loan() { lender.return_queue(queue); }
  };
  if (session().sites.empty()) {
    throw std::runtime_error("OpenCL: there is no device with double precision");
  }
  static thread_local const Loan loan{
      session(), reporting_errors([]() -> Queue& { return session().lend_queue(); })};
  return loan.queue;
}

}  // namespace gemel::opencl::detail
