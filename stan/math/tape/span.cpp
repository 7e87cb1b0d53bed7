#ifndef GEMEL_TAPE_SPAN_CPP
#define GEMEL_TAPE_SPAN_CPP
#include <stan/math/tape/span.hpp>

#include <algorithm>

namespace gemel {

GEMEL_API Slots split_vars(const var* __restrict vars, Index count, double* __restrict values) {
  const std::size_t first = count > 0 ? vars[0].slot() : 0;
  std::size_t out_of_order = 0;
  for_each_var(count, [&](Index i) {
    values[i] = vars[i].val();
    out_of_order |= vars[i].slot() ^ (first + i);
  });
  if (out_of_order == 0) {
    return Slots::from(first);
  }
  Slot* __restrict const list = tape.allocate<Slot>(count);
  for_each_var(count, [&](Index i) { list[i] = static_cast<Slot>(vars[i].slot()); });
  return {.list = list};
}

GEMEL_API Slots strided_slots(Index first, Index rows, Index cols, Strides strides) {
  Slot* const list = tape.allocate<Slot>(rows * cols);
  for (Index j = 0; j < cols; ++j) {
    for (Index i = 0; i < rows; ++i) {
      list[i + j * rows] = static_cast<Slot>(first + i * strides.row + j * strides.col);
    }
  }
  return {.list = list};
}

GEMEL_API void join_vars(const double* __restrict values, Slots slots, Index count,
                         var* __restrict to) {
  if (slots.is_consecutive()) {
    const std::size_t first = slots.first;
    for_each_var(count, [&](Index i) { to[i] = {values[i], AtSlot{first + i}}; });
  } else {
    for_each_var(count, [&](Index i) { to[i] = {values[i], AtSlot{slots[i]}}; });
  }
}

GEMEL_API NewVars copy_vars(const VarSpan& span) {
  const NewVars copy(span.rows, span.cols);
  std::copy_n(span.data, span.size(), copy.data);
  link(span.slots, {}, copy.slots(), span.size());
  return copy;
}

}  // namespace gemel
#endif
