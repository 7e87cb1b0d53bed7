#ifndef GEMEL_OPENCL_CHOLESKY_CPP
#define GEMEL_OPENCL_CHOLESKY_CPP
#include <stan/math/opencl/cholesky.hpp>

#include <stan/math/opencl/cholesky_sources.hpp>

#include <algorithm>

namespace gemel::opencl {
namespace detail {

// A row of a strip fits an item's registers, and two diagonal blocks take 17 KB of local memory.
inline constexpr Index cholesky_strip_width = 32;

inline Kernel cholesky_kernel(const char* name, const char* source) {
  return {name, "#define BLOCK " + std::to_string(cholesky_strip_width) + "\n#define UNROLL" +
                    (device()->is_gpu ? " _Pragma(\"unroll\")" : "") + cholesky_common_source +
                    source};
}

// Columns [first, end), from the diagonal to the last row. Halving them leaves nearly all of the
// work in deep products.
struct CholeskyColumns {
  Index first;
  Index end;

  Index width() const { return end - first; }
  bool is_strip() const { return width() <= cholesky_strip_width; }
  Index middle() const {
    return first + groups_for(width(), 2 * cholesky_strip_width) * cholesky_strip_width;
  }
  CholeskyColumns left() const { return {first, middle()}; }
  CholeskyColumns right() const { return {middle(), end}; }

  // Rows [top, bottom) of these columns of x.
  DevicePanel of(const DevicePanel& x, Index top, Index bottom) const {
    return x.block(top, first, bottom - top, width());
  }
};

// `rest` is the matrix less the products of the columns of l before these.
inline void factor_columns(CholeskyColumns columns, const DevicePanel& rest, const DevicePanel& l,
                           const Buffer& failed) {
  static const Kernel strip = cholesky_kernel("cholesky_strip", cholesky_strip_source);
  const Index size = l.rows;
  if (columns.is_strip()) {
    strip.launch(std::max<Index>(groups_for(size - columns.end), 1),
                 {rest.buffer, l.buffer, size, columns.first, failed});
    return;
  }
  const CholeskyColumns left = columns.left();
  const CholeskyColumns right = columns.right();
  factor_columns(left, rest, l, failed);
  queue_product(right.of(rest, right.first, size), ProductUse::subtract_lower,
                left.of(l, right.first, size), left.of(l, right.first, right.end).transposed());
  factor_columns(right, rest, l, failed);
}

// The steps above in reverse.
inline void reverse_columns(CholeskyColumns columns, const DevicePanel& l, const DevicePanel& g) {
  static const Kernel rows = cholesky_kernel("cholesky_reverse_rows", cholesky_reverse_rows_source);
  static const Kernel block =
      cholesky_kernel("cholesky_reverse_block", cholesky_reverse_block_source);
  const Index size = l.rows;
  const auto [first, end] = columns;
  if (columns.is_strip()) {
    if (end < size) {
      rows.launch(groups_for(size - end), {l.buffer, g.buffer, size, first});
      queue_product(columns.of(g, first, end), ProductUse::subtract,
                    columns.of(g, end, size).transposed(), columns.of(l, end, size));
    }
    block.launch(1, {l.buffer, g.buffer, size, first});
    return;
  }
  const CholeskyColumns left = columns.left();
  const CholeskyColumns right = columns.right();
  reverse_columns(right, l, g);
  queue_product(left.of(g, right.first, end), ProductUse::subtract,
                right.of(g, right.first, size).transposed(), left.of(l, right.first, size));
  if (end < size) {
    queue_product(left.of(g, end, size), ProductUse::subtract, right.of(g, end, size),
                  left.of(l, right.first, end));
  }
  reverse_columns(left, l, g);
}

}  // namespace detail

GEMEL_API std::optional<DevicePanel> cholesky_panel(const DevicePanel& a) {
  static const Kernel start = detail::cholesky_kernel("cholesky_start", cholesky_start_source);
  static constexpr int no_failure = 0;
  const Index size = a.rows;
  const DevicePanel rest = new_device_panel(size, size);
  const DevicePanel l = new_device_panel(size, size);
  const Buffer failed(sizeof no_failure);
  failed.write(&no_failure, sizeof no_failure, false);
  start.launch(groups_for(size * size),
               {a.buffer, rest.buffer, l.buffer, size, constraint_tolerance, failed});
  detail::factor_columns({0, size}, rest, l, failed);
  int outcome = no_failure;
  failed.read(&outcome, sizeof outcome);
  return outcome == no_failure ? std::optional(l) : std::nullopt;
}

GEMEL_API DevicePanel cholesky_adjoint(const DevicePanel& l, const DevicePanel& l_adjoint) {
  static const Kernel triangle =
      detail::cholesky_kernel("cholesky_triangle", cholesky_triangle_source);
  const Index size = l.rows;
  DevicePanel g = new_device_panel(size, size);
  triangle.launch(groups_for(size * size), {l_adjoint.buffer, g.buffer, size, 1.0});
  detail::reverse_columns({0, size}, l, g);
  triangle.launch(groups_for(size * size), {g.buffer, g.buffer, size, 0.5});
  return g;
}

}  // namespace gemel::opencl
#endif
