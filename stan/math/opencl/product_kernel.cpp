#ifndef GEMEL_OPENCL_PRODUCT_KERNEL_CPP
#define GEMEL_OPENCL_PRODUCT_KERNEL_CPP
#include <stan/math/opencl/product_kernel.hpp>

#include <stan/math/opencl/element_sources.hpp>
#include <stan/math/opencl/product_sources.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace gemel::opencl {
namespace detail {

struct ProductTiling {
  Index height;
  Index width;
  Kernel kernel;

  ProductTiling(Index tile_height, Index tile_width, Index step, const std::string& source)
      : height(tile_height),
        width(tile_width),
        kernel(panel_kernel("product_tiles", define("HEIGHT", height) + define("WIDTH", width) +
                                                 define("STEP", step) + product_common_source +
                                                 source)) {}

  // With each x each results to a work item. It takes 17 KB of local memory in a group of 256.
  static ProductTiling portable(Index each) {
    const auto group = static_cast<Index>(device()->group_size);
    const Index across = Index{1} << (std::countr_zero(device()->group_size) / 2);
    return {group / across * each, across * each, 64 / each,
            define("EACH", each) + product_tiles_source};
  }

  // The large tile takes all 48 KB of local memory.
  static ProductTiling mma(Index side, Index stages) {
    return {side, side, 8, define("STAGES", stages) + product_mma_source};
  }

  Index tiles(const DevicePanel& c) const {
    return groups_for(c.rows, height) * groups_for(c.cols, width);
  }
};

// Small tiles, then large.
inline const std::array<ProductTiling, 2>& product_tilings() {
  static const std::array portable{ProductTiling::portable(4), ProductTiling::portable(8)};
  static const std::array mma{ProductTiling::mma(64, 4), ProductTiling::mma(128, 3)};
  return uses_ptx() ? mma : portable;
}

struct ProductPlan {
  const Kernel* kernel;
  Index tiles;
  Index parts;
  Index last_argument;
};

// As many parts as give each compute unit `groups_each` groups, if they can be `least_depth` deep.
// A part's depth must also fit an int.
inline Index product_parts(Index tiles, Index groups_each, Index depth, Index least_depth) {
  const Index room = groups_each * static_cast<Index>(device()->compute_units) / tiles;
  return std::clamp<Index>(std::min(room, depth / least_depth), 1 + (depth >> 30U), 256);
}

inline ProductPlan plan_column_product(const DevicePanel& a) {
  static const Kernel kernel = panel_kernel(
      "product_column",
      std::string(reduction_source).append(product_common_source).append(product_column_source));
  const auto group = static_cast<Index>(device()->group_size);
  const auto items_for = [&](Index count) {
    return static_cast<Index>(std::bit_ceil<std::size_t>(std::min(count, group)));
  };
  // Few rows to a group keep a GPU busy with a matrix that is not very tall.
  const bool is_tall = a.rows >= group * static_cast<Index>(device()->compute_units) || a.cols < 64;
  const Index slices = a.strides.row != 1 ? items_for(groups_for(a.cols, 4))
                       : is_tall          ? group / items_for(a.rows)
                                          : group / items_for(std::min<Index>(a.rows, 16));
  const Index tiles = groups_for(a.rows, group / slices);
  return {&kernel, tiles, product_parts(tiles, 8, a.cols, 16 * slices), slices};
}

inline ProductPlan plan_tiled_product(const DevicePanel& c, const DevicePanel& a,
                                      const DevicePanel& b) {
  const auto& [small, large] = product_tilings();
  const Index depth = a.cols;
  // Large tiles read less for each result, but only pay if there are enough to fill the device.
  const bool fills = 2 * large.tiles(c) >= 3 * static_cast<Index>(device()->compute_units) &&
                     c.rows >= large.height && c.cols >= large.width && depth >= 256;
  const ProductTiling& tiling = fills ? large : small;
  const auto bits = [](const DevicePanel& x) { return static_cast<Index>(x.part); };
  return {&tiling.kernel, tiling.tiles(c), product_parts(tiling.tiles(c), 2, depth, 128),
          bits(c) + 4 * bits(a) + 16 * bits(b)};
}

}  // namespace detail

GEMEL_API void queue_product(const DevicePanel& c, ProductUse use, const DevicePanel& a,
                             const DevicePanel& b) {
  if (c.rows == 1 && c.cols > 1 && c.part == PanelPart::whole) {
    queue_product(c.transposed(), use, b.transposed(), a.transposed());
    return;
  }
  const Index depth = a.cols;
  const detail::ProductPlan plan =
      c.cols == 1 ? detail::plan_column_product(a) : detail::plan_tiled_product(c, a, b);
  const Index share = groups_for(groups_for(depth, plan.parts), 16) * 16;
  const Index parts = groups_for(depth, share);
  const Index keep = use == ProductUse::subtract ? 1 : 0;
  const DevicePanel target =
      parts == 1 ? c : new_device_panel(c.rows, c.cols * parts).block(0, 0, c.rows, c.cols);
  plan.kernel->launch(
      plan.tiles * parts,
      panel_arguments({target, a, b}, {c.rows, c.cols, use == ProductUse::assign ? 1.0 : -1.0,
                                       parts == 1 ? keep : 0, depth, share, plan.last_argument}));
  if (parts > 1) {
    static const Kernel add_parts = panel_kernel("product_parts", product_parts_source);
    add_parts.launch(element_groups(c),
                     panel_arguments({c}, {c.rows, c.cols, keep, target.buffer, parts}));
  }
}

}  // namespace gemel::opencl
#endif
