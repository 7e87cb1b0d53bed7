// Containers reduced to plain spans, in column-major order. Drivers work on these, so a model
// does not compile a driver again for each Eigen expression type.
#pragma once

#include <stan/math/support/concepts.hpp>
#include <stan/math/tape/link.hpp>

namespace gemel {

template <class T>
struct Span {
  const T* data = nullptr;
  Index rows = 0;
  Index cols = 1;

  Index size() const { return rows * cols; }
  T operator[](Index i) const { return data[i]; }
  auto matrix() const {
    return Eigen::Map<const Eigen::Matrix<T, Dynamic, Dynamic>>(data, rows, cols);
  }
};

// Values and adjoints apart. The values last as long as the tape's current scope, and a reverse
// step finds them as they were when it was recorded.
struct VarSpan : Span<double> {
  Slots slots;

  var element(Index i) const { return {data[i], AtSlot{slots[i]}}; }
};

template <class T>
struct detail::ScalarOf<Span<T>> {
  using type = T;
};
template <>
struct detail::ScalarOf<VarSpan> {
  using type = var;
};

// Consecutive new variables, whose values the caller fills.
struct NewVars {
  double* data;
  std::size_t first;
  Index rows;
  Index cols;

  NewVars(Index row_count, Index col_count)
      : data(tape.allocate<double>(row_count * col_count)),
        first(tape.new_block(row_count * col_count)),
        rows(row_count),
        cols(col_count) {}

  Slots slots() const { return Slots::from(first); }
  VarSpan span() const { return {{data, rows, cols}, slots()}; }
};

// The functor of VarBlock.
struct VarReader {
  VarSpan span;
  var operator()(Index i, Index j) const { return span.element(i + j * span.rows); }
  var operator()(Index i) const { return span.element(i); }
};

}  // namespace gemel

// Eigen assumes otherwise of a functor that takes two indices, and would refuse x[i].
template <>
struct Eigen::internal::functor_has_linear_access<gemel::VarReader> {
  enum { ret = 1 };
};

namespace gemel {

// A result in the form that Matrix<var> code expects: an Eigen expression. The next function
// reads its span directly, so a chain of operations neither converts nor touches the heap.
template <int R, int C>
using VarBlock = Eigen::CwiseNullaryOp<VarReader, Eigen::Matrix<var, R, C>>;

template <int R, int C>
VarBlock<R, C> var_block(VarSpan span) {
  if constexpr (R == 1 || C == 1) {
    const Index size = span.size();
    span.rows = R == 1 ? 1 : size;
    span.cols = R == 1 ? size : 1;
  }
  return {span.rows, span.cols, VarReader{span}};
}

// The distances between neighbouring elements.
struct Strides {
  Index row;
  Index col;

  bool is_dense(Index rows, Index cols) const {
    return (rows <= 1 || row == 1) && (cols <= 1 || col == rows);
  }
};

// Each of these copies to the arena where it must.
template <class T>
[[gnu::noinline]] const T* dense_copy(const T* data, Index rows, Index cols, Strides strides) {
  T* const copy = tape.allocate<T>(rows * cols);
  for (Index j = 0; j < cols; ++j) {
    for (Index i = 0; i < rows; ++i) {
      copy[i + j * rows] = data[i * strides.row + j * strides.col];
    }
  }
  return copy;
}

template <class T>
GEMEL_INLINE Span<T> strided_span(const T* data, Index rows, Index cols, Strides strides) {
  return {strides.is_dense(rows, cols) ? data : dense_copy(data, rows, cols, strides), rows, cols};
}

inline constexpr Index few_vars = 8;

// A few vars have usually just been stored a word at a time, and a vector load would wait for
// those stores to reach the cache. The early exit keeps the compiler from vectorising their loop.
GEMEL_INLINE void for_each_var(Index count, auto visit) {
  if (count > few_vars) {
    for (Index i = 0; i < count; ++i) {
      visit(i);
    }
    return;
  }
  for (Index i = 0; i < few_vars; ++i) {
    if (i == count) {
      return;
    }
    visit(i);
  }
}

// These pass and return scalars. A span would travel through memory, where the processor stalls
// on a wide load of narrow stores.
GEMEL_API Slots split_vars(const var* vars, Index count, double* values);
GEMEL_API Slots strided_slots(Index first, Index rows, Index cols, Strides strides);

GEMEL_INLINE VarSpan split_vars(Span<var> vars) {
  double* const values = tape.allocate<double>(vars.size());
  return {{values, vars.rows, vars.cols}, split_vars(vars.data, vars.size(), values)};
}

GEMEL_INLINE VarSpan view_span(const double* values, const double* adjoints, Index rows, Index cols,
                               Strides strides) {
  const Index first = adjoints - tape.adjoints();
  return {strided_span(values, rows, cols, strides),
          strides.is_dense(rows, cols) ? Slots::from(first)
                                       : strided_slots(first, rows, cols, strides)};
}

// Writes the span's elements as vars.
GEMEL_API void join_vars(const double* values, Slots slots, Index count, var* to);
GEMEL_INLINE void join_vars(const VarSpan& span, var* to) {
  join_vars(span.data, span.slots, span.size(), to);
}

// New variables equal to these.
GEMEL_API NewVars copy_vars(const VarSpan& span);

// The elements as they are stored, whatever their type. The span may point into x.
template <class T>
auto elements_of(const T& x) {
  using S = ScalarOf<T>;
  if constexpr (Array<T>) {
    return Span<S>{x.data(), static_cast<Index>(x.size())};
  } else if constexpr ((T::Flags & Eigen::DirectAccessBit) != 0) {
    return strided_span<S>(x.data(), x.rows(), x.cols(), {x.rowStride(), x.colStride()});
  } else {
    S* const copy = tape.allocate<S>(x.size());
    const Eigen::internal::evaluator<T> source(x);
    for (Index j = 0; j < x.cols(); ++j) {
      for (Index i = 0; i < x.rows(); ++i) {
        copy[i + j * x.rows()] = source.coeff(i, j);
      }
    }
    return Span<S>{copy, x.rows(), x.cols()};
  }
}

template <class T>
concept HoldsVarSpan = requires(const T& x) { x.functor().span.slots; };

// A container as a Span or a VarSpan, an arithmetic scalar as a double, and other scalars as they
// are. A Span may point into x, so use lasting_span for what a reverse step reads.
template <class T>
GEMEL_INLINE auto span_of(const T& x) {
  if constexpr (Real<T>) {
    return peel<0>(x);
  } else if constexpr (std::is_same_v<T, VarSpan> || InstanceOf<T, Span>) {
    return x;
  } else if constexpr (VarMatrix<T>) {
    return x.span();
  } else if constexpr (HoldsVarSpan<T>) {
    return x.functor().span;
  } else if constexpr (Var<ScalarOf<T>>) {
    return split_vars(elements_of(x));
  } else {
    return elements_of(x);
  }
}

// A window on data that outlives the tape.
template <int R, int C>
using DataView = Eigen::Map<const Eigen::Matrix<double, R, C>, 0, Eigen::Stride<Dynamic, Dynamic>>;

// In stanc's output an Eigen::Map of doubles is always a member of the model, which outlives
// every gradient. The make fragments say so when no other C++ is compiled in.
template <class T>
inline constexpr bool outlives_tape = false;
#ifdef GEMEL_MAPS_OUTLIVE_TAPE
template <int R, int C>
inline constexpr bool outlives_tape<Eigen::Map<Eigen::Matrix<double, R, C>>> = true;
template <int R, int C>
inline constexpr bool outlives_tape<DataView<R, C>> = true;
template <class T, int R, int C, bool panel>
inline constexpr bool outlives_tape<Eigen::Block<T, R, C, panel>> = outlives_tape<Bare<T>>;
#endif

// Like span_of, but the values last until the reverse sweep.
template <class T>
auto lasting_span(const T& x) {
  auto span = span_of(x);
  if constexpr (!Real<T> && !Var<ScalarOf<T>> && !outlives_tape<T>) {
    auto* const copy = tape.allocate<ScalarOf<T>>(span.size());
    std::copy_n(span.data, span.size(), copy);
    span.data = copy;
  }
  return span;
}

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/tape/span.cpp>
#endif
