#ifndef GEMEL_OPENCL_PANEL_CPP
#define GEMEL_OPENCL_PANEL_CPP
#include <stan/math/opencl/panel.hpp>

#include <stan/math/opencl/panel_sources.hpp>

#include <bit>

namespace gemel::opencl {
namespace detail {

inline Index patch_rows() { return Index{1} << ((std::countr_zero(device()->group_size) + 1) / 2); }

}  // namespace detail

GEMEL_API std::vector<Argument> panel_arguments(std::initializer_list<DevicePanel> panels,
                                                std::initializer_list<Argument> rest) {
  std::vector<Argument> all;
  all.reserve(4 * panels.size() + rest.size());
  for (const DevicePanel& x : panels) {
    all.insert(all.end(), {x.buffer, x.first, x.strides.row, x.strides.col});
  }
  all.insert(all.end(), rest);
  return all;
}

GEMEL_API Kernel panel_kernel(const char* name, const std::string& source) {
  return {name, define("PATCH_ROWS", detail::patch_rows()) + "#define UNROLL " +
                    (device()->is_gpu ? R"(_Pragma("unroll"))" : R"(_Pragma("unroll 1"))") +
                    panel_common_source + source};
}

GEMEL_API Index element_groups(const DevicePanel& x) {
  const auto group = static_cast<Index>(device()->group_size);
  const Index down = x.rows == 1 ? 1 : x.cols == 1 ? group : detail::patch_rows();
  return groups_for(x.rows, down) * groups_for(x.cols, group / down);
}

GEMEL_API void queue_blend(const DevicePanel& to, const DevicePanel& x, const Blend& blend) {
  static const Kernel kernel = panel_kernel("blend", blend_source);
  kernel.launch(
      element_groups(to),
      panel_arguments({to, x}, {to.rows, to.cols, blend.below, blend.diagonal, blend.above,
                                blend.mirrored_below, blend.mirrored_above, blend.shift}));
}

GEMEL_API DevicePanel blended(const DevicePanel& x, const Blend& blend) {
  DevicePanel result = new_device_panel(x.rows, x.cols);
  queue_blend(result, x, blend);
  return result;
}

GEMEL_API DevicePanel uploaded_panel(const double* values, Index rows, Index cols) {
  DevicePanel panel = new_device_panel(rows, cols);
  panel.buffer.write(values, panel.size() * sizeof(double));
  return panel;
}

GEMEL_API std::vector<double> panel_values(const DevicePanel& x) {
  std::vector<double> values(x.size());
  blended(x).buffer.read(values.data(), values.size() * sizeof(double));
  return values;
}

GEMEL_API FailureFlag::FailureFlag() {
  static constexpr int lowered = 0;
  buffer.write(&lowered, sizeof lowered, false);
}

GEMEL_API bool FailureFlag::is_raised() const {
  int state = 0;
  buffer.read(&state, sizeof state);
  return state != 0;
}

GEMEL_API bool has_structure(const DevicePanel& x, Structure structure, double tolerance) {
  static const Kernel kernel = panel_kernel("inspect", inspect_source);
  const FailureFlag failed;
  kernel.launch(element_groups(x), panel_arguments({x}, {x.rows, static_cast<Index>(structure),
                                                         tolerance, failed.buffer}));
  return !failed.is_raised();
}

}  // namespace gemel::opencl
#endif
