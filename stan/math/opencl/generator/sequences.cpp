// Scans, scatters and sorts. The order of their additions is fixed, so results repeat.
#ifndef GEMEL_OPENCL_GENERATOR_SEQUENCES_CPP
#define GEMEL_OPENCL_GENERATOR_SEQUENCES_CPP
#include <stan/math/opencl/generator/tree.hpp>

#include <stan/math/opencl/generator/plan.hpp>
#include <stan/math/opencl/generator/sequence_sources.hpp>
#include <stan/math/opencl/product_kernel.hpp>
#include <stan/math/opencl/transfer.hpp>

#include <algorithm>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace gemel::opencl {
namespace detail {

// The most elements that one work item takes in a row. A scan's items read far apart, so on a GPU
// a longer chunk is slower: three times at 32.
inline constexpr int scan_chunk = 4;
inline constexpr int longest_run = 32;

inline bool sequence_on_device(double nanoseconds_each, const matrix_cl<double>& x) {
  static const bool deferred = is_deferred("expression");
  return runs_on_device(deferred, nanoseconds_each * static_cast<double>(x.size()), x);
}

inline void require_int_indices(const char* function, Index size) {
  if (size > std::numeric_limits<int>::max()) {
    throw std::length_error(std::string(function) + ": " + std::to_string(size) +
                            " elements are more than an int can index");
  }
}

inline Buffer scan_on_device(const Buffer& x, const Layout& layout, bool product) {
  static const Kernel kernel("scan_chunks", define("CHUNK", scan_chunk) + scan_chunks_source);
  const Layout chunks = Layout::by_columns(groups_for(layout.rows, scan_chunk), layout.cols);
  const auto pass = [&](const Buffer& carries, bool only_totals) {
    Buffer out((only_totals ? chunks : layout).size() * sizeof(double));
    kernel.launch(groups_for(chunks.size()),
                  {x, layout.first, layout.strides.row, layout.strides.col, layout.rows,
                   layout.cols, Index{product}, carries, out, Index{only_totals}});
    return out;
  };
  return pass(chunks.rows > 1 ? scan_on_device(pass(x, true), chunks, product) : x, false);
}

inline Tree scan_of_data(const Tree& x, Combine combine) {
  const bool is_view = x.node()->kind == Node::Kind::matrix && !x.node()->holds_ints();
  const NodePointer leaf = is_view ? x.node() : Tree(x.reals()).node();
  const auto& matrix = std::get<0>(*leaf->matrix);
  if (x.size() > 0 && sequence_on_device(1, matrix)) {
    return Tree(matrix_cl<double>(
        x, scan_on_device(matrix.buffer(), leaf->layout, combine == Combine::product)));
  }
  const Scratch scratch;
  const Grid<const double*> grid{matrix.host_span().data, leaf->layout};
  std::vector<double> totals;
  for (Index j = 0; j < x.cols(); ++j) {
    for (Index i = 0; i < x.rows(); ++i) {
      totals.push_back(i == 0 ? grid(i, j) : combined(combine, totals.back(), grid(i, j)));
    }
  }
  return Tree(matrix_cl<double>(x, totals.data()));
}

inline Span<int> checked_indices(const matrix_cl<int>& indices, Index size) {
  const Span<int> span = indices.host_span();
  for (Index k = 0; k < span.size(); ++k) {
    if (span[k] < 1 || span[k] > size) {
      refuse_index("scatter_add", "element", size, span[k]);
    }
  }
  return span;
}

// The positions of the values, grouped by index. Each level cuts the groups into short runs, whose
// sums are the values of the next, so that one large group leaves no work item on its own.
struct Grouping {
  matrix_cl<int> order;
  std::vector<matrix_cl<int>> levels;

  Grouping(Span<int> indices, Index size) {
    const auto stored = [](const std::vector<int>& x) {
      return matrix_cl<int>({static_cast<Index>(x.size()), 1}, x.data());
    };
    std::vector<int> bounds(size + 1);
    std::for_each_n(indices.data, indices.size(), [&](int index) { ++bounds[index]; });
    int longest = *std::ranges::max_element(bounds);
    std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
    std::vector<int> positions(indices.size());
    std::vector<int> next = bounds;
    for (int k = 0; k < indices.size(); ++k) {
      positions[next[indices[k] - 1]++] = k;
    }
    order = stored(positions);
    for (; longest > longest_run; longest = groups_for(longest, longest_run)) {
      std::vector<int> starts;
      for (Index group = 0; group <= size; ++group) {
        const Index start = std::exchange(bounds[group], static_cast<int>(starts.size()));
        const Index end = group < size ? bounds[group + 1] : start + 1;
        for (Index k = start; k < end; k += longest_run) {
          starts.push_back(static_cast<int>(k));
        }
      }
      levels.push_back(stored(starts));
    }
    levels.push_back(stored(bounds));
  }
};

inline Tree scatter_of_data(const matrix_cl<double>& values, const matrix_cl<int>& indices,
                            Index size) {
  const Scratch scratch;
  if (!sequence_on_device(2, values)) {
    const Span<int> at = checked_indices(indices, size);
    const Span<double> from = values.host_span();
    std::vector<double> totals(size);
    for (Index k = 0; k < at.size(); ++k) {
      totals[at[k] - 1] += from[k];
    }
    return Tree(matrix_cl<double>({size, 1}, totals.data()));
  }
  static const Kernel kernel("sum_runs", sum_runs_source);
  require_int_indices("scatter_add", values.size());
  // Indices are most often data, which every gradient uses again.
  const auto grouping = std::static_pointer_cast<const Grouping>(indices.memo(
      size, [&] { return std::make_shared<Grouping>(checked_indices(indices, size), size); }));
  Buffer sums = values.buffer();
  for (bool first = true; const matrix_cl<int>& starts : grouping->levels) {
    const Index runs = starts.size() - 1;
    const Buffer from = std::exchange(sums, Buffer(runs * sizeof(double)));
    kernel.launch(groups_for(runs),
                  {from, grouping->order.buffer(), Index{std::exchange(first, false)},
                   starts.buffer(), runs, sums});
  }
  return Tree(matrix_cl<double>({size, 1}, sums));
}

}  // namespace detail

GEMEL_API Tree scanned(const Tree& x, Combine combine) {
  if (!x.is_active()) {
    return detail::scan_of_data(x, combine);
  }
  const Tree stored = x.node()->kind == Node::Kind::matrix ? x : evaluated(x);
  return recorded(scanned(stored.values()), [stored](const Tree& adjoint) {
    pull_back(stored, scanned(adjoint.reversed()).reversed());
  });
}

GEMEL_API Tree scattered(const Tree& values, const Tree& indices, Index size) {
  const Tree stored = evaluated(values);
  const matrix_cl<int> at = indices.ints().reshaped(values);
  const Tree totals = detail::scatter_of_data(stored.reals(), at, size);
  if (!stored.is_active()) {
    return totals;
  }
  return recorded(totals, [stored, at](const Tree& adjoint) {
    pull_back(stored, gathered(adjoint, Tree(at)));
  });
}

GEMEL_API Tree sorting_order(const Tree& x) {
  const Index size = x.size();
  detail::require_int_indices("sort", size);
  const matrix_cl<double> values = x.reals();
  if (!detail::sequence_on_device(50, values)) {
    const Scratch scratch;
    const Span<double> keys = values.host_span();
    std::vector<int> order(size);
    std::iota(order.begin(), order.end(), 1);
    std::ranges::sort(order, {}, [&](int k) { return std::pair(keys[k - 1], k); });
    return Tree(matrix_cl<int>({size, 1}, order.data()));
  }
  static const Kernel kernel("merge_runs", merge_runs_source);
  Buffer keys = values.buffer();
  Buffer order = keys;  // the first pass does not read it
  for (Index width = 1; width == 1 || width < size; width *= 2) {
    const Buffer old_keys = std::exchange(keys, Buffer(size * sizeof(double)));
    const Buffer old_order = std::exchange(order, Buffer(size * sizeof(int)));
    kernel.launch(groups_for(size), {old_keys, old_order, size, width, keys, order});
  }
  return Tree(matrix_cl<int>({size, 1}, order));
}

}  // namespace gemel::opencl
#endif
