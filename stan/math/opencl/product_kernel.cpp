#ifndef GEMEL_OPENCL_PRODUCT_KERNEL_CPP
#define GEMEL_OPENCL_PRODUCT_KERNEL_CPP
#include <stan/math/opencl/product_kernel.hpp>

#include <stan/math/opencl/element_sources.hpp>
#include <stan/math/opencl/product_sources.hpp>

#include <algorithm>
#include <bit>

namespace gemel::opencl {
namespace detail {

// The tiled kernel with each x each results to a work item. It takes 17 KB of local memory in a
// group of 256.
struct ProductTiling {
  Index across = Index{1} << (std::countr_zero(device()->group_size) / 2);
  Index height;
  Index width;
  Kernel kernel;

  explicit ProductTiling(Index each)
      : height(static_cast<Index>(device()->group_size) / across * each),
        width(across * each),
        kernel("product_tiles",
               "#define ACROSS " + std::to_string(across) + "\n#define EACH " +
                   std::to_string(each) + "\n#define STEP " + std::to_string(64 / each) +
                   "\n#define UNROLL" +
                   (device()->is_gpu ? R"( _Pragma("unroll"))" : R"( _Pragma("unroll 1"))") +
                   product_common_source + product_tiles_source) {}

  Index tiles(const DevicePanel& c) const {
    return groups_for(c.rows, height) * groups_for(c.cols, width);
  }
};

struct ProductPlan {
  const Kernel* kernel;
  Index tiles;
  Index parts;
  Index last_argument;
};

// As many parts as give each compute unit `groups_each` groups, if they can be `least_depth` deep.
inline Index product_parts(Index tiles, Index groups_each, Index depth, Index least_depth) {
  const Index room = groups_each * static_cast<Index>(device()->compute_units) / tiles;
  return std::clamp<Index>(std::min(room, depth / least_depth), 1, 256);
}

inline ProductPlan plan_column_product(const DevicePanel& a) {
  static const Kernel kernel("product_column", std::string(reduction_source) +
                                                   product_common_source + product_column_source);
  const auto group = static_cast<Index>(device()->group_size);
  const auto items_for = [&](Index count) {
    return static_cast<Index>(std::bit_ceil<std::size_t>(std::min(count, group)));
  };
  const Index slices =
      a.strides.row == 1 ? group / items_for(a.rows) : items_for(groups_for(a.cols, 4));
  const Index tiles = groups_for(a.rows, group / slices);
  return {&kernel, tiles, product_parts(tiles, 8, a.cols, 16 * slices), slices};
}

inline ProductPlan plan_tiled_product(const DevicePanel& c, Index depth, bool lower) {
  static const ProductTiling small(4);
  static const ProductTiling large(8);
  // Large tiles read less for each result, but only pay if there are enough to fill the device.
  const bool fills = 2 * large.tiles(c) >= 3 * static_cast<Index>(device()->compute_units) &&
                     c.rows >= large.height && c.cols >= large.width && depth >= 64;
  const ProductTiling& tiling = fills ? large : small;
  const Index parts = fills ? 1 : product_parts(tiling.tiles(c), 2, depth, 64);
  return {&tiling.kernel, tiling.tiles(c), parts, lower && parts == 1};
}

inline std::vector<Argument> product_target(const DevicePanel& c, ProductUse use) {
  const bool keep = use != ProductUse::assign;
  return {c.buffer, c.first, c.strides.row,     c.strides.col,
          c.rows,   c.cols,  keep ? -1.0 : 1.0, Index{keep}};
}

}  // namespace detail

GEMEL_API void queue_product(const DevicePanel& c, ProductUse use, const DevicePanel& a,
                             const DevicePanel& b) {
  if (c.rows == 1 && c.cols > 1) {
    queue_product(c.transposed(), use, b.transposed(), a.transposed());
    return;
  }
  const Index depth = a.cols;
  const detail::ProductPlan plan =
      c.cols == 1 ? detail::plan_column_product(a)
                  : detail::plan_tiled_product(c, depth, use == ProductUse::subtract_lower);
  const Index share = groups_for(groups_for(depth, plan.parts), 16) * 16;
  const Index parts = groups_for(depth, share);
  const auto launch = [&](const DevicePanel& target, ProductUse target_use) {
    std::vector<Argument> arguments = detail::product_target(target, target_use);
    arguments.insert(arguments.end(),
                     {a.buffer, a.first, a.strides.row, a.strides.col, b.buffer, b.first,
                      b.strides.row, b.strides.col, depth, share, plan.last_argument});
    plan.kernel->launch(plan.tiles * parts, arguments);
  };
  if (parts == 1) {
    launch(c, use);
    return;
  }
  static const Kernel add_parts("product_parts",
                                std::string(product_common_source) + product_parts_source);
  const DevicePanel all_parts = new_device_panel(c.rows, c.cols * parts);
  launch(all_parts.block(0, 0, c.rows, c.cols), ProductUse::assign);
  std::vector<Argument> arguments = detail::product_target(c, use);
  arguments.insert(arguments.end(), {all_parts.buffer, parts});
  add_parts.launch(groups_for(c.rows * c.cols), arguments);
}

}  // namespace gemel::opencl
#endif
