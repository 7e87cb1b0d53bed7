#ifndef GEMEL_TAPE_SPAN_CPP
#define GEMEL_TAPE_SPAN_CPP
#include <stan/math/tape/span.hpp>

#include <algorithm>

namespace gemel {

GEMEL_API VarSpan split_vars(Span<var> vars) {
  const Index size = vars.size();
  double* __restrict const values = tape.allocate<double>(size);
  const var* __restrict const from = vars.data;
  const std::size_t first = size > 0 ? from[0].slot() : 0;
  std::size_t out_of_order = 0;
  for (Index i = 0; i < size; ++i) {
    values[i] = from[i].val();
    out_of_order |= from[i].slot() ^ (first + i);
  }
  VarSpan span{{values, vars.rows, vars.cols}, Slots::from(first)};
  if (out_of_order != 0) {
    Slot* __restrict const list = tape.allocate<Slot>(size);
    for (Index i = 0; i < size; ++i) {
      list[i] = static_cast<Slot>(from[i].slot());
    }
    span.slots.list = list;
  }
  return span;
}

GEMEL_API VarSpan view_span(const double* values, const double* adjoints, Index rows, Index cols,
                            Strides strides) {
  const Index first = adjoints - tape.adjoints();
  VarSpan span{strided_span(values, rows, cols, strides), Slots::from(first)};
  if (!strides.is_dense(rows, cols)) {
    Slot* const list = tape.allocate<Slot>(rows * cols);
    for (Index j = 0; j < cols; ++j) {
      for (Index i = 0; i < rows; ++i) {
        list[i + j * rows] = static_cast<Slot>(first + i * strides.row + j * strides.col);
      }
    }
    span.slots.list = list;
  }
  return span;
}

GEMEL_API void join_vars(const VarSpan& span, var* __restrict to) {
  const Index size = span.size();
  const double* __restrict const values = span.data;
  if (span.slots.is_consecutive()) {
    const std::size_t first = span.slots.first;
    for (Index i = 0; i < size; ++i) {
      to[i] = {values[i], AtSlot{first + i}};
    }
  } else {
    for (Index i = 0; i < size; ++i) {
      to[i] = span.element(i);
    }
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
