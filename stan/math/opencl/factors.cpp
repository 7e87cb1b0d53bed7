#ifndef GEMEL_OPENCL_FACTORS_CPP
#define GEMEL_OPENCL_FACTORS_CPP
#include <stan/math/opencl/factors.hpp>

#include <stan/math/opencl/cholesky_kernel.hpp>

#include <numeric>

namespace gemel::opencl {
namespace detail {

inline constexpr Index elimination_width = 8;

// Gaussian elimination with partial pivoting on columns [first, end) of a column-major matrix, by
// one group. Of equal candidates the first is the pivot, and below a pivot of 0 there is nothing
// to eliminate.
inline constexpr const char* eliminate_source = R"(
KERNEL eliminate(__global double* a, long size, long first, long end, __global long* pivots) {
  __local double largest[GROUP_SIZE], pivot_row[WIDTH];
  __local int places[GROUP_SIZE];
  const int item = get_local_id(0);
  for (int j = first; j < end; ++j) {
    __global double* column = a + j * size;
    double best = -1;
    int place = j;
    for (int i = j + item; i < size; i += GROUP_SIZE) {
      const double candidate = fabs(column[i]);
      if (candidate > best) best = candidate, place = i;
    }
    for (int gap = GROUP_SIZE / 2; gap > 0; gap /= 2) {
      if (item >= gap && item < 2 * gap) largest[item] = best, places[item] = place;
      barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
      if (item < gap && (largest[item + gap] > best ||
                         (largest[item + gap] == best && places[item + gap] < place))) {
        best = largest[item + gap], place = places[item + gap];
      }
    }
    if (item == 0) pivots[j] = places[0] = place;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = first + item; k < end; k += GROUP_SIZE) {
      const double rising = a[places[0] + k * size];
      a[places[0] + k * size] = a[j + k * size];
      a[j + k * size] = rising;
      if (k >= j) pivot_row[k - j] = rising;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (int i = j + 1 + item; i < size; i += GROUP_SIZE) {
      double row[WIDTH];
      UNROLL for (int k = 0; k < WIDTH; ++k) row[k] = j + k < end ? column[i + k * size] : 0.0;
      const double ratio = column[i] = pivot_row[0] == 0 ? row[0] : row[0] / pivot_row[0];
      UNROLL for (int k = 1; k < WIDTH; ++k) {
        if (j + k < end) column[i + k * size] = row[k] - pivot_row[k] * ratio;
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
}
)";

// Those steps' exchanges in the other columns.
inline constexpr const char* exchange_source = R"(
KERNEL exchange(__global double* a, long size, long first, long end, __global const long* pivots) {
  const long j = get_global_id(0);
  for (long i = first; i < end && j < size && (j < first || j >= end); ++i) {
    const double rising = a[pivots[i] + j * size];
    a[pivots[i] + j * size] = a[i + j * size];
    a[i + j * size] = rising;
  }
}
)";

inline constexpr const char* reorder_source = R"(
KERNEL reorder(PANEL(to), FACTOR(x), long rows, long cols, __global const long* order) {
  EACH_ELEMENT(rows, cols) AT(to, i, j) = AT(x, order[i], j);
}
)";

inline void eliminate(const DevicePanel& a, Index first, Index end, const Buffer& pivots) {
  if (end - first <= elimination_width) {
    static const Kernel steps =
        panel_kernel("eliminate", define("WIDTH", elimination_width) + eliminate_source);
    static const Kernel exchanges = panel_kernel("exchange", exchange_source);
    steps.launch(1, {a.buffer, a.rows, first, end, pivots});
    exchanges.launch(groups_for(a.cols), {a.buffer, a.rows, first, end, pivots});
    return;
  }
  const Index head = split_in_blocks(end - first, elimination_width);
  const Index middle = first + head;
  const DevicePanel beside = a.block(first, middle, head, end - middle);
  eliminate(a, first, middle, pivots);
  queue_solve(a.block(first, first, head, head).lower(), beside, true);
  queue_product(a.block(middle, middle, a.rows - middle, beside.cols), ProductUse::subtract,
                a.block(middle, first, a.rows - middle, head), beside);
  eliminate(a, middle, end, pivots);
}

// Exchanges the rows of b as the elimination did, or undoes that.
inline void exchange_rows(const DevicePanel& b, const std::vector<Index>& pivots, bool undo) {
  static const Kernel reorder = panel_kernel("reorder", reorder_source);
  std::vector<Index> order(b.rows);
  std::iota(order.begin(), order.end(), 0);
  for (Index step = 0; step < b.rows; ++step) {
    const Index i = undo ? b.rows - 1 - step : step;
    std::swap(order[i], order[pivots[i]]);
  }
  const Buffer list(order.size() * sizeof(Index));
  list.write(order.data(), order.size() * sizeof(Index));
  reorder.launch(element_groups(b), panel_arguments({b, blended(b)}, {b.rows, b.cols, list}));
}

}  // namespace detail

GEMEL_API std::optional<DeviceFactors> DeviceFactors::of(host::MatrixForm form,
                                                         const DevicePanel& x, double tolerance) {
  using enum host::MatrixForm;
  if (form == general) {
    DeviceFactors both{form, blended(x), std::vector<Index>(x.rows)};
    const Buffer pivots(x.rows * sizeof(Index));
    detail::eliminate(both.triangles, 0, x.cols, pivots);
    pivots.read(both.pivots.data(), x.rows * sizeof(Index));
    return both;
  }
  if (form == positive_definite) {
    const std::optional<DevicePanel> l = cholesky_panel(x, tolerance);
    return l ? std::optional(DeviceFactors{form, *l}) : std::nullopt;
  }
  if (form == cholesky_factor && !has_structure(x, Structure::lower_triangular)) {
    return std::nullopt;
  }
  return DeviceFactors{form, x};
}

GEMEL_API void DeviceFactors::solve(const DevicePanel& b, bool transposed) const {
  const DevicePanel lower = triangles.lower();
  const DevicePanel upper = triangles.only(PanelPart::upper);
  if (form == host::MatrixForm::lower) {
    queue_solve(transposed ? lower.transposed() : lower, b);
  } else if (form != host::MatrixForm::general) {
    queue_solve(lower, b);
    queue_solve(lower.transposed(), b);
  } else if (transposed) {
    queue_solve(upper.transposed(), b);
    queue_solve(lower.transposed(), b, true);
    detail::exchange_rows(b, pivots, true);
  } else {
    detail::exchange_rows(b, pivots, false);
    queue_solve(lower, b, true);
    queue_solve(upper, b);
  }
}

}  // namespace gemel::opencl
#endif
