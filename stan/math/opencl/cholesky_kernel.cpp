#ifndef GEMEL_OPENCL_CHOLESKY_KERNEL_CPP
#define GEMEL_OPENCL_CHOLESKY_KERNEL_CPP
#include <stan/math/opencl/cholesky_kernel.hpp>

#include <stan/math/opencl/cholesky_sources.hpp>

namespace gemel::opencl {
namespace detail {

// A row of a strip fits an item's registers, and two diagonal blocks take 16 KB of local memory.
inline constexpr Index cholesky_strip_width = 32;

// Columns [first, end), from the diagonal to the last row. `rest` is the matrix less the products
// of the columns of l before these. Halving them leaves nearly all of the work in deep products.
inline void factor_columns(Index first, Index end, const DevicePanel& rest, const DevicePanel& l,
                           const FailureFlag& failed) {
  const auto rows = std::min<Index>(64, device()->group_size);
  static const Kernel strip =
      panel_kernel("cholesky_strip", define("BLOCK", cholesky_strip_width) + define("ROWS", rows) +
                                         cholesky_strip_source);
  const Index size = l.rows;
  if (end - first <= cholesky_strip_width) {
    // The last group has no rows, and stores the diagonal block.
    strip.launch(groups_for(size - end, rows) + 1,
                 {rest.buffer, l.buffer, size, first, failed.buffer});
    return;
  }
  const Index middle = first + split_in_blocks(end - first, cholesky_strip_width);
  factor_columns(first, middle, rest, l, failed);
  queue_product(rest.block(middle, middle, size - middle, end - middle).lower(),
                ProductUse::subtract, l.block(middle, first, size - middle, middle - first),
                l.block(middle, first, end - middle, middle - first).transposed());
  factor_columns(middle, end, rest, l, failed);
}

}  // namespace detail

GEMEL_API std::optional<DevicePanel> cholesky_panel(const DevicePanel& a, double tolerance) {
  static const Kernel start = panel_kernel("cholesky_start", cholesky_start_source);
  const DevicePanel rest = new_device_panel(a.rows, a.rows);
  const DevicePanel l = new_device_panel(a.rows, a.rows);
  const FailureFlag failed;
  start.launch(element_groups(a),
               panel_arguments({a}, {rest.buffer, l.buffer, a.rows, tolerance, failed.buffer}));
  detail::factor_columns(0, a.rows, rest, l, failed);
  return failed.is_raised() ? std::nullopt : std::optional(l);
}

// The lower triangle of w' m w with its diagonal halved, where w = inverse(l), and m is symmetric
// and has the lower triangle of l' l_adjoint. That is 2.5 times the arithmetic of reversing the
// factorisation, but it takes a tenth of the launches, and all of it is large products.
GEMEL_API DevicePanel cholesky_adjoint(const DevicePanel& l, const DevicePanel& l_adjoint) {
  constexpr PanelPart lower = PanelPart::lower;
  const DevicePanel w = lower_inverse(l);
  DevicePanel x = blended(l_adjoint, lower_triangle);
  x = panel_product(l.lower().transposed(), x.lower(), lower);
  x = panel_product(blended(x, lower_mirrored), w, lower);
  x = panel_product(w.transposed(), x, lower);
  queue_blend(x.diagonal(), x.diagonal(), {0.5, 0.5});
  return x.only(PanelPart::whole);
}

}  // namespace gemel::opencl
#endif
