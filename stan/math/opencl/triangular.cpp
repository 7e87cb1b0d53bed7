#ifndef GEMEL_OPENCL_TRIANGULAR_CPP
#define GEMEL_OPENCL_TRIANGULAR_CPP
#include <stan/math/opencl/triangular.hpp>

namespace gemel::opencl {
namespace detail {

// Forward substitution in a lower triangle of at most GROUP_SIZE rows. A group takes COLUMNS
// columns of b, and an item one row of them. The weights of the next RUN steps are fetched during
// these. With `on_diagonal`, t and b are larger, and each column is solved in its own diagonal
// block.
inline constexpr const char* solve_block_source = R"(
#define FETCH(from) UNROLL for (int u = 0; u < RUN; ++u) \
  next[u] = from + u < i && i < height ? AT(t, corner + i, corner + from + u) : 0.0;

KERNEL solve_block(PANEL(t), PANEL(b), long size, long cols, long is_unit, long on_diagonal) {
  __local double known[2][COLUMNS], inverses[GROUP_SIZE];
  const int i = get_local_id(0);
  const long left = get_group_id(0) * COLUMNS;
  const long corner = on_diagonal ? left / GROUP_SIZE * GROUP_SIZE : 0;
  const int height = min(size - corner, (long)GROUP_SIZE);
  const double pivot = is_unit || i >= height ? 1.0 : AT(t, corner + i, corner + i);
  double x[COLUMNS], next[RUN];
  UNROLL for (int j = 0; j < COLUMNS; ++j) {
    x[j] = i < height && left + j < cols ? AT(b, corner + i, left + j) : 0.0;
  }
  FETCH(0)
  inverses[i] = 1 / pivot;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int first = 0; first < height; first += RUN) {
    double weights[RUN];
    UNROLL for (int u = 0; u < RUN; ++u) weights[u] = next[u] * inverses[first + u];
    FETCH(first + RUN)
    #pragma unroll
    for (int u = 0; u < RUN; ++u) {
      const int k = first + u;
      if (i == k) UNROLL for (int j = 0; j < COLUMNS; ++j) known[k & 1][j] = x[j];
      barrier(CLK_LOCAL_MEM_FENCE);
      if (i > k) UNROLL for (int j = 0; j < COLUMNS; ++j) x[j] -= weights[u] * known[k & 1][j];
    }
  }
  UNROLL for (int j = 0; j < COLUMNS; ++j) {
    if (i < height && left + j < cols) AT(b, corner + i, left + j) = x[j] / pivot;
  }
}
)";

inline void solve_block(const DevicePanel& t, const DevicePanel& b, bool is_unit,
                        bool on_diagonal) {
  const auto group = static_cast<Index>(device()->group_size);
  const auto kernel_for = [&](Index columns) {
    const Index run = device()->is_gpu ? std::min<Index>(16, group) : 1;
    return panel_kernel("solve_block",
                        define("COLUMNS", columns) + define("RUN", run) + solve_block_source);
  };
  const Index many = std::min<Index>(8, group);
  static const Kernel narrow = kernel_for(1);
  static const Kernel wide = kernel_for(many);
  const bool is_wide =
      !device()->is_gpu || b.cols > 2 * static_cast<Index>(device()->compute_units);
  (is_wide ? wide : narrow)
      .launch(is_wide ? groups_for(b.cols, many) : b.cols,
              panel_arguments({t, b}, {t.rows, b.cols, Index{is_unit}, Index{on_diagonal}}));
}

// The rows in reverse order.
inline DevicePanel upside_down(const DevicePanel& x) {
  return {x.buffer,
          x.rows,
          x.cols,
          {-x.strides.row, x.strides.col},
          x.first + (x.rows - 1) * x.strides.row};
}

// Given the inverses of the diagonal blocks in w, fills in the rest.
inline void join_inverses(const DevicePanel& l, const DevicePanel& w) {
  const auto block = static_cast<Index>(device()->group_size);
  if (l.rows > block) {
    const Index head = split_in_blocks(l.rows, block);
    const Index rest = l.rows - head;
    const DevicePanel top = w.block(0, 0, head, head);
    const DevicePanel bottom = w.block(head, head, rest, rest);
    join_inverses(l.block(0, 0, head, head), top);
    join_inverses(l.block(head, head, rest, rest), bottom);
    queue_product(w.block(head, 0, rest, head), ProductUse::negate, bottom.lower(),
                  panel_product(l.block(head, 0, rest, head), top.lower()));
  }
}

}  // namespace detail

GEMEL_API void queue_solve(const DevicePanel& t, const DevicePanel& b, bool is_unit) {
  using detail::upside_down;
  const auto block = static_cast<Index>(device()->group_size);
  const bool is_lower = t.part == PanelPart::lower;
  if (t.rows <= block) {
    detail::solve_block(is_lower ? t : upside_down(upside_down(t).transposed()).transposed(),
                        is_lower ? b : upside_down(b), is_unit, false);
    return;
  }
  const Index head = split_in_blocks(t.rows, block);
  const Index rest = t.rows - head;
  const Index first = is_lower ? 0 : rest;
  const Index second = is_lower ? head : 0;
  const DevicePanel solved = b.block(first, 0, head, b.cols);
  const DevicePanel unsolved = b.block(second, 0, rest, b.cols);
  queue_solve(t.block(first, first, head, head).only(t.part), solved, is_unit);
  queue_product(unsolved, ProductUse::subtract, t.block(second, first, rest, head), solved);
  queue_solve(t.block(second, second, rest, rest).only(t.part), unsolved, is_unit);
}

GEMEL_API DevicePanel lower_inverse(const DevicePanel& l) {
  const DevicePanel w = blended(l, to_identity);
  detail::solve_block(l, w, false, true);
  detail::join_inverses(l, w);
  return w.lower();
}

}  // namespace gemel::opencl
#endif
