// Finds the devices, and chooses one.
#ifndef GEMEL_OPENCL_DEVICES_CPP
#define GEMEL_OPENCL_DEVICES_CPP
#include <stan/math/opencl/opencl_context.hpp>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <mutex>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>

namespace gemel::opencl {
namespace detail {

inline bool has_extension(const cl::Device& device, const std::string& name) {
  return (" " + device.getInfo<CL_DEVICE_EXTENSIONS>() + " ").contains(" " + name + " ");
}

// Why Gemel cannot use a device, or nothing if it can.
inline std::string unfitness(const cl::Device& device) {
  const std::string version = device.getInfo<CL_DEVICE_VERSION>();
  if (!has_extension(device, "cl_khr_fp64")) {
    return "no double precision";
  }
  if (version.starts_with("OpenCL 1.0 ") || version.starts_with("OpenCL 1.1 ")) {
    return "older than OpenCL 1.2";
  }
  if (device.getInfo<CL_DEVICE_AVAILABLE>() == CL_FALSE) {
    return "not available";
  }
  return device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() == CL_FALSE ? "no compiler" : "";
}

struct Candidate {  // NOLINT(bugprone-exception-escape): cl::Device can throw as it moves
  int platform_id;
  int device_id;
  cl::Device device;
  std::string name = device.getInfo<CL_DEVICE_NAME>();
  std::string fault = unfitness(device);
  bool is_gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
  cl_uint compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();

  std::string text() const {
    return "platform " + std::to_string(platform_id) + ", device " + std::to_string(device_id) +
           ": " + name + (fault.empty() ? "" : " (" + fault + ")");
  }

  // A device that another process holds for itself fails only here.
  std::optional<cl::Context> open() {
    try {
      return fault.empty() ? std::optional(cl::Context(device)) : std::nullopt;
    } catch (const cl::Error& error) {
      fault = "cannot be opened: status " + std::to_string(error.err());
      return std::nullopt;
    }
  }
};

// OpenCL reports no platform, or a platform with no device, as an error.
template <class T>
std::vector<T> listed_or_none(auto list) {
  std::vector<T> found;
  try {
    list(&found);
  } catch (const cl::Error&) {
    return {};
  }
  return found;
}

inline std::vector<cl::Platform> all_platforms() {
  return listed_or_none<cl::Platform>([](auto* to) { cl::Platform::get(to); });
}

inline std::vector<Candidate> candidates() {
  std::vector<Candidate> all;
  int platform_id = 0;
  for (const cl::Platform& platform : all_platforms()) {
    const auto own = listed_or_none<Candidate>([&](auto* to) {
      std::vector<cl::Device> devices;
      platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
      for (const cl::Device& device : devices) {
        to->push_back({platform_id, static_cast<int>(to->size()), device});
      }
    });
    all.insert(all.end(), own.begin(), own.end());
    ++platform_id;
  }
  return all;
}

// Kernels are tuned for one model of device, and a chain's results should not depend on its thread.
inline std::vector<cl::Context> open_with_peers(Candidate& first, std::vector<Candidate>& all) {
  const std::optional<cl::Context> context = first.open();
  if (!context) {
    return {};
  }
  std::vector opened{*context};
  for (Candidate& peer : all) {
    if (std::getenv("GEMEL_OPENCL_SPREAD") != nullptr && &peer != &first &&
        peer.platform_id == first.platform_id && peer.name == first.name) {
      if (const std::optional<cl::Context> another = peer.open()) {
        opened.push_back(*another);
      }
    }
  }
  return opened;
}

inline std::vector<cl::Context> open_requested(int platform_id, int device_id) {
  std::vector<Candidate> all = candidates();
  std::string present;
  for (Candidate& c : all) {
    if (c.platform_id == platform_id && c.device_id == device_id) {
      if (std::vector<cl::Context> opened = open_with_peers(c, all); !opened.empty()) {
        return opened;
      }
    }
    present += "\n  " + c.text();
  }
  throw std::invalid_argument("OpenCL platform " + std::to_string(platform_id) + " has no device " +
                              std::to_string(device_id) + " with double precision. Present:" +
                              (present.empty() ? " none" : present));
}

inline std::vector<cl::Context> open_default() {
#if defined(OPENCL_PLATFORM_ID) && defined(OPENCL_DEVICE_ID)
  return open_requested(OPENCL_PLATFORM_ID, OPENCL_DEVICE_ID);
#elif defined(OPENCL_PLATFORM_ID)
  return open_requested(OPENCL_PLATFORM_ID, 0);
#elif defined(OPENCL_DEVICE_ID)
  return open_requested(0, OPENCL_DEVICE_ID);
#else
  std::vector<Candidate> all = candidates();
  for (;;) {
    const auto merit = [](const Candidate& c) {
      return std::tuple(c.fault.empty(), c.is_gpu, c.compute_units);
    };
    const auto best = std::ranges::max_element(all, {}, merit);
    if (best == all.end() || !best->fault.empty()) {
      std::cerr << "Gemel: no OpenCL device with double precision was found; running on the CPU.\n";
      return {};
    }
    if (std::vector<cl::Context> opened = open_with_peers(*best, all); !opened.empty()) {
      return opened;
    }
    std::cerr << "Gemel: passing over OpenCL " + best->text() + ".\n";
  }
#endif
}

struct Choice {
  std::mutex mutex;
  std::optional<std::vector<cl::Context>> contexts;
};

// Never destroyed: at exit, the driver may have gone first.
inline Choice& choice() {
  static auto* const only = new Choice;
  return *only;
}

inline cl::Device device_in(const cl::Context& context) {
  return context.getInfo<CL_CONTEXT_DEVICES>().front();
}

}  // namespace detail

GEMEL_API bool has_double_mma(const cl::Device& device) {
  return detail::has_extension(device, "cl_nv_device_attribute_query") &&
         device.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>() >= 9;
}

GEMEL_API void Context::select_device(int platform_id, int device_id) {
  const std::lock_guard lock(detail::choice().mutex);
  const std::vector<cl::Context> wanted = detail::open_requested(platform_id, device_id);
  auto& chosen = detail::choice().contexts;
  if (!chosen) {
    chosen = wanted;
  } else if (chosen->empty() ||
             detail::device_in(chosen->front())() != detail::device_in(wanted.front())()) {
    throw std::logic_error("select_device: another OpenCL device is already in use");
  }
}

GEMEL_API bool Context::has_device() noexcept {
  try {
    return !context().empty();
  } catch (const std::exception&) {
    return false;
  }
}

GEMEL_API std::vector<cl::Context> Context::context() {
  const std::lock_guard lock(detail::choice().mutex);
  auto& chosen = detail::choice().contexts;
  if (!chosen) {
    chosen = detail::open_default();
  }
  return *chosen;
}

GEMEL_API std::vector<cl::Device> Context::device() {
  std::vector<cl::Device> devices;
  for (const cl::Context& each : context()) {
    devices.push_back(detail::device_in(each));
  }
  return devices;
}

GEMEL_API std::vector<cl::Platform> Context::platform() {
  std::vector<cl::Platform> platforms;
  for (const cl::Device& each : device()) {
    platforms.emplace_back(each.getInfo<CL_DEVICE_PLATFORM>());
  }
  return platforms;
}

GEMEL_API std::string Context::describe() {
  std::ostringstream text;
  int platform_id = 0;
  for (const cl::Platform& each : detail::all_platforms()) {
    text << "platform " << platform_id++ << ": " << each.getInfo<CL_PLATFORM_NAME>() << ", "
         << each.getInfo<CL_PLATFORM_VERSION>() << '\n';
  }
  const std::vector<detail::Candidate> all = detail::candidates();
  for (const detail::Candidate& c : all) {
    const cl::Device& d = c.device;
    text << c.text() << "\n  " << d.getInfo<CL_DEVICE_VERSION>() << ", driver "
         << d.getInfo<CL_DRIVER_VERSION>() << "\n  " << (c.is_gpu ? "GPU, " : "not a GPU, ")
         << c.compute_units << " compute units, work groups of up to "
         << d.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>() << "\n  "
         << (d.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>() >> 20U) << " MiB of memory, "
         << (d.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>() >> 20U) << " MiB in one buffer, "
         << (d.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() >> 10U) << " KiB local\n  double precision: "
         << (detail::has_extension(d, "cl_khr_fp64") ? "yes" : "no")
         << ", matrix instructions: " << (has_double_mma(d) ? "yes" : "no") << '\n';
  }
  try {
    for (const cl::Device& chosen : device()) {
      for (const detail::Candidate& c : all) {
        text << (c.device() == chosen() ? "Gemel would use " + c.text() + "\n" : "");
      }
    }
    text << (has_device() ? "" : "Gemel would use the CPU\n");
  } catch (const std::invalid_argument& absent) {
    text << absent.what() << '\n';
  }
  return text.str();
}

}  // namespace gemel::opencl
#endif
