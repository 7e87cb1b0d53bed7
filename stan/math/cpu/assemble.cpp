#ifndef GEMEL_CPU_ASSEMBLE_CPP
#define GEMEL_CPU_ASSEMBLE_CPP
#include <stan/math/cpu/assemble.hpp>

#include <stan/math/cpu/panel.hpp>
#include <stan/math/lanes/bundle.hpp>

#include <algorithm>

namespace gemel {
namespace detail {

template <class Store>
GEMEL_INLINE Slots gather_each(const Grid<Store>& grid, double* values) {
  const Layout& layout = grid.layout;
  if (layout.strides.row == 0 && layout.strides.col == 0) {
    const var only = grid(0, 0);
    std::fill_n(values, layout.size(), only.val());
    return Slots::only(only.slot());
  }
  VarCells cells(layout.rows, layout.cols, values);
  if (host::is_tiny(layout)) {
    host::with_tiny_size(layout.rows, [&](auto rows) {
      for (Index j = 0; j < 4 && j < grid.layout.cols; ++j) {
        for_indices<rows>([&](Index i) { cells.put(i, j, grid(i, j)); });
      }
    });
  } else {
    put_grid(cells, 0, 0, grid);
  }
  return cells.span().slots;
}

}  // namespace detail

GEMEL_API Slots slots_of_list(const Slot* list, Index size) {
  const Slot first = size > 0 ? list[0] : 0;
  // Disorder usually shows at an end, and a wide load of fresh stores would stall.
  if (size > 1 && (list[1] != first + 1 || list[size - 1] != first + size - 1)) {
    return {.list = list};
  }
  Slot out_of_order = 0;
  for (Index i = 0; i < size; ++i) {
    out_of_order |= list[i] ^ (first + static_cast<Slot>(i));
  }
  return {first, 1, out_of_order != 0 ? list : nullptr};
}

GEMEL_API Slots gather_vars(const Grid<VarSpan>& grid, double* values) {
  return detail::gather_each(grid, values);
}

GEMEL_API Slots gather_vars(const Grid<const var*>& grid, double* values) {
  const auto& [vars, layout] = grid;
  return layout.is_dense() ? split_vars(vars + layout.first, layout.size(), values)
                           : detail::gather_each(grid, values);
}

}  // namespace gemel
#endif
