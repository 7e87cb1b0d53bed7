// Finds the devices, and chooses one.
#ifndef GEMEL_OPENCL_DEVICES_CPP
#define GEMEL_OPENCL_DEVICES_CPP
#include <stan/math/opencl/opencl_context.hpp>

#include <algorithm>
#include <iostream>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>

namespace gemel::opencl {
namespace detail {

struct Candidate {
  int platform_id;
  int device_id;
  cl::Device device;

  bool has_doubles() const {
    return device.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_fp64") != std::string::npos;
  }

  auto merit() const {
    return std::tuple(has_doubles(), (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0,
                      device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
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

inline std::vector<Candidate> candidates() {
  std::vector<Candidate> all;
  const auto platforms = listed_or_none<cl::Platform>([](auto* to) { cl::Platform::get(to); });
  for (std::size_t p = 0; p < platforms.size(); ++p) {
    const auto devices = listed_or_none<cl::Device>(
        [&](auto* to) { platforms[p].getDevices(CL_DEVICE_TYPE_ALL, to); });
    for (std::size_t d = 0; d < devices.size(); ++d) {
      all.push_back({static_cast<int>(p), static_cast<int>(d), devices[d]});
    }
  }
  return all;
}

inline cl::Device requested_device(int platform_id, int device_id) {
  std::string present;
  for (const Candidate& c : candidates()) {
    if (c.platform_id == platform_id && c.device_id == device_id && c.has_doubles()) {
      return c.device;
    }
    present += "\n  platform " + std::to_string(c.platform_id) + ", device " +
               std::to_string(c.device_id) + ": " + c.device.getInfo<CL_DEVICE_NAME>() +
               (c.has_doubles() ? "" : " (no double precision)");
  }
  throw std::invalid_argument("OpenCL platform " + std::to_string(platform_id) + " has no device " +
                              std::to_string(device_id) + " with double precision. Present:" +
                              (present.empty() ? " none" : present));
}

inline std::vector<cl::Device> default_device() {
#if defined(OPENCL_PLATFORM_ID) && defined(OPENCL_DEVICE_ID)
  return {requested_device(OPENCL_PLATFORM_ID, OPENCL_DEVICE_ID)};
#elif defined(OPENCL_PLATFORM_ID)
  return {requested_device(OPENCL_PLATFORM_ID, 0)};
#elif defined(OPENCL_DEVICE_ID)
  return {requested_device(0, OPENCL_DEVICE_ID)};
#else
  const std::vector<Candidate> all = candidates();
  const auto best = std::max_element(
      all.begin(), all.end(), [](const auto& a, const auto& b) { return a.merit() < b.merit(); });
  if (best == all.end() || !best->has_doubles()) {
    std::cerr << "Gemel: no OpenCL device with double precision was found; running on the CPU.\n";
    return {};
  }
  return {best->device};
#endif
}

struct Choice {
  std::mutex mutex;
  std::optional<std::vector<cl::Device>> device;
};

// Never destroyed: at exit, the driver may have gone first.
inline Choice& choice() {
  static auto* const only = new Choice;
  return *only;
}

}  // namespace detail

GEMEL_API void Context::select_device(int platform_id, int device_id) {
  const std::vector wanted{detail::requested_device(platform_id, device_id)};
  const std::lock_guard lock(detail::choice().mutex);
  auto& chosen = detail::choice().device;
  if (chosen && (chosen->empty() || chosen->front()() != wanted.front()())) {
    throw std::logic_error("select_device: another OpenCL device is already in use");
  }
  chosen = wanted;
}

GEMEL_API std::vector<cl::Device> Context::device() {
  const std::lock_guard lock(detail::choice().mutex);
  auto& chosen = detail::choice().device;
  if (!chosen) {
    chosen = detail::default_device();
  }
  return *chosen;
}

GEMEL_API std::vector<cl::Platform> Context::platform() {
  std::vector<cl::Platform> platforms;
  for (const cl::Device& each : device()) {
    platforms.emplace_back(each.getInfo<CL_DEVICE_PLATFORM>());
  }
  return platforms;
}

}  // namespace gemel::opencl
#endif
