// The driver for functions that only move elements. A moved var keeps its slot, so the tape gets
// an entry only when the result is a var_value, which owns its storage.
#pragma once

#include <stan/math/cpu/grid.hpp>
#include <stan/math/cpu/output.hpp>

#include <vector>

namespace gemel {

// The cells of a result, in column-major order.
template <class S>
struct Cells {
  S* data;
  Index rows;

  void put(Index i, Index j, const auto& x) { data[i + j * rows] = widen<S>(x); }
};

// The list as a run, if it is one. Like split_vars, these return no span.
GEMEL_API Slots slots_of_list(const Slot* list, Index size);
GEMEL_API Slots gather_vars(const Grid<VarSpan>& grid, double* values);
GEMEL_API Slots gather_vars(const Grid<const var*>& grid, double* values);

class VarCells {
 public:
  VarCells(Index rows, Index cols) : VarCells(rows, cols, tape.allocate<double>(rows * cols)) {}
  VarCells(Index rows, Index cols, double* values)
      : values_(values), slots_(tape.allocate<Slot>(rows * cols)), rows_(rows), cols_(cols) {}

  void put(Index i, Index j, const var& x) {
    values_[i + j * rows_] = x.val();
    slots_[i + j * rows_] = static_cast<Slot>(x.slot());
  }

  // Constants share one slot, whose adjoint goes nowhere.
  void put(Index i, Index j, double x) {
    if (constants_ == 0) {
      constants_ = tape.new_slots(1);
    }
    put(i, j, var(x, AtSlot{constants_}));
  }

  VarSpan span() const { return {{values_, rows_, cols_}, slots_of_list(slots_, rows_ * cols_)}; }

 private:
  double* values_;
  Slot* slots_;
  Index rows_;
  Index cols_;
  std::size_t constants_ = 0;
};

// Copies a grid, with its first element going to row `top` and column `left`.
template <class Target, class Store>
void put_grid(Target& cells, Index top, Index left, const Grid<Store> grid) {
  if (grid.layout.rows == 1) {
    for (Index j = 0; j < grid.layout.cols; ++j) {
      cells.put(top, left + j, grid(0, j));
    }
    return;
  }
  for (Index j = 0; j < grid.layout.cols; ++j) {
    for (Index i = 0; i < grid.layout.rows; ++i) {
      cells.put(top + i, left + j, grid(i, j));
    }
  }
}

// The grid's elements as a span, which shares what it can with a VarSpan.
template <class Store>
GEMEL_INLINE VarSpan gathered(const Grid<Store>& grid) {
  const auto& [store, layout] = grid;
  if constexpr (std::is_same_v<Store, VarSpan>) {
    if (layout.is_dense()) {
      const Slots slots = store.slots;
      return {{store.data + layout.first, layout.rows, layout.cols},
              slots.list != nullptr ? Slots{.list = slots.list + layout.first}
                                    : Slots{slots[layout.first], slots.step}};
    }
  }
  double* const values = tape.allocate<double>(layout.size());
  return {{values, layout.rows, layout.cols}, gather_vars(grid, values)};
}

// Like span_of, with the elements converted to S.
template <class S, class T>
auto span_as(const T& x) {
  if constexpr (std::is_same_v<ScalarOf<T>, S>) {
    return span_of(x);
  } else {
    const auto grid = grid_of(x);
    Cells<S> cells{tape.allocate<S>(grid.layout.size()), grid.layout.rows};
    put_grid(cells, 0, 0, grid);
    return Span<S>{cells.data, grid.layout.rows, grid.layout.cols};
  }
}

// These vars as an R x C container. With `packed`, they may belong to a var_value, and a matrix
// result is one.
template <int R, int C, bool packed>
auto container_of_vars(const VarSpan& span) {
  if constexpr (R == as_array) {
    std::vector<var> result(span.size());
    join_vars(packed ? copy_vars(span).span() : span, result.data());
    return result;
  } else if constexpr (packed) {
    return stan::math::var_value<Eigen::Matrix<double, R, C>>(copy_vars(span));
  } else {
    return var_block<R, C>(span);
  }
}

// An R x C result for a call with these arguments. fill(cells) must put something in every cell.
template <int R, int C, class... Args>
auto assemble(Index rows, Index cols, auto fill) {
  constexpr bool integers = R == as_array && (Integer<ScalarOf<Args>> && ...);
  using S = std::conditional_t<integers, int, ResultScalar<Args...>>;
  if constexpr (Var<S>) {
    VarCells cells(rows, cols);
    fill(cells);
    return container_of_vars<R, C, (has_var_matrix<Args> || ...)>(cells.span());
  } else {
    const Scratch scratch;
    auto result = new_container<R, C, S>(rows, cols);
    Cells<S> cells{result.data(), rows};
    fill(cells);
    return result;
  }
}

template <int R, int C>
DataView<R, C> data_view(const Grid<const double*>& grid) {
  const auto [rows, cols, strides, first] = grid.layout;
  return {grid.store + first,
          rows,
          cols,
          {R == 1 ? strides.row : strides.col, R == 1 ? strides.col : strides.row}};
}

// The elements of x that arrange(layout) selects, as an R x C container. Only a model's data is
// returned as a view: nothing else is sure to last, and to stay as it is.
template <int R, int C, class T>
auto rearranged(const T& x, auto arrange) {
  const Scratch<!Var<ScalarOf<T>>> scratch;
  auto grid = grid_of(x);
  grid.layout = arrange(grid.layout);
  if constexpr (Var<ScalarOf<T>>) {
    return container_of_vars<R, C, VarMatrix<T>>(gathered(grid));
  } else if constexpr (outlives_tape<T> && R != as_array) {
    return data_view<R, C>(grid);
  } else {
    return assemble<R, C, T>(grid.layout.rows, grid.layout.cols,
                             [&](auto& cells) { put_grid(cells, 0, 0, grid); });
  }
}

// A copy that shares nothing with x. Copy construction of a var_value would share its storage.
template <class T>
Plain<T> unshared(const T& x) {
  if constexpr (VarMatrix<T>) {
    return Plain<T>(copy_vars(x.span()));
  } else if constexpr (has_var_matrix<T>) {
    T result;
    result.reserve(x.size());
    for (const auto& element : x) {
      result.push_back(unshared(element));
    }
    return result;
  } else {
    return x;
  }
}

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/assemble.cpp>
#endif
