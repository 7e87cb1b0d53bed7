#ifndef GEMEL_CPU_ASSEMBLE_CPP
#define GEMEL_CPU_ASSEMBLE_CPP
#include <stan/math/cpu/assemble.hpp>

#include <algorithm>

namespace gemel {
namespace detail {

template <class Store>
VarSpan gather_each(const Grid<Store>& grid) {
  const Layout& layout = grid.layout;
  if (layout.strides.row == 0 && layout.strides.col == 0) {
    const var only = grid(0, 0);
    double* const values = tape.allocate<double>(layout.size());
    std::fill_n(values, layout.size(), only.val());
    return {{values, layout.rows, layout.cols}, Slots::only(only.slot())};
  }
  VarCells cells(layout.rows, layout.cols);
  put_grid(cells, 0, 0, grid);
  return cells.span();
}

}  // namespace detail

GEMEL_API VarSpan VarCells::span() const {
  const Index size = rows_ * cols_;
  const Slot first = size > 0 ? slots_[0] : 0;
  // Disorder usually shows at once, and a wide load of fresh stores would stall.
  if (size > 1 && slots_[1] != first + 1) {
    return {{values_, rows_, cols_}, {.list = slots_}};
  }
  Slot out_of_order = 0;
  for (Index i = 0; i < size; ++i) {
    out_of_order |= slots_[i] ^ (first + static_cast<Slot>(i));
  }
  return {{values_, rows_, cols_}, {first, 1, out_of_order != 0 ? slots_ : nullptr}};
}

GEMEL_API VarSpan gathered(const Grid<VarSpan>& grid) {
  const auto& [span, layout] = grid;
  if (!layout.is_dense()) {
    return detail::gather_each(grid);
  }
  Slots slots = span.slots;
  if (slots.list != nullptr) {
    slots.list += layout.first;
  } else {
    slots.first = slots[layout.first];
  }
  return {{span.data + layout.first, layout.rows, layout.cols}, slots};
}

GEMEL_API VarSpan gathered(const Grid<const var*>& grid) {
  const auto& [vars, layout] = grid;
  return layout.is_dense() ? split_vars({vars + layout.first, layout.rows, layout.cols})
                           : detail::gather_each(grid);
}

}  // namespace gemel
#endif
