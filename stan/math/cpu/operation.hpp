// The driver for a function from containers to a container, with one step on the tape.
//
// An operation has `values(S* y, Span<S> x...)`, where S is double or an fvar, and
// `pull_back(Adjoined y, Adjoined x...)`, which adds to the adjoint of each x that has one.
#pragma once

#include <stan/math/cpu/adjoint_room.hpp>
#include <stan/math/cpu/reduce.hpp>

#include <algorithm>

namespace gemel {

// Values, and room for their adjoints in the same order. Data has no such room.
struct Adjoined : Span<double> {
  double* adjoint = nullptr;
};

namespace detail {

inline Adjoined adjoined(const VarSpan& x) { return {x, adjoint_room(x.slots, x.size())}; }
inline Adjoined adjoined(const Span<double>& x) { return {x}; }

inline void flush_adjoint(const VarSpan& x, const Adjoined& buffer) {
  flush_adjoint_room(x.slots, buffer.adjoint, x.size());
}
inline void flush_adjoint(const Span<double>&, const Adjoined&) {}

template <class Operation, class... Spans>
void record_operation(const Operation& operation, const NewVars& y, const Spans&... x) {
  operation.values(y.data, x...);
  tape.on_reverse([operation, y, x...] {
    const Scratch scratch;
    [&](const auto&... buffer) {
      operation.pull_back(adjoined(y.span()), buffer...);
      (flush_adjoint(x, buffer), ...);
    }(adjoined(x)...);
  });
}

}  // namespace detail

template <int R, int C, class Operation, class... Args>
auto apply_operation(const Operation& operation, Index rows, Index cols, const Args&... args) {
  using S = ResultScalar<Args...>;
  if constexpr (Var<S>) {
    const Output<R, C, Args...> out(rows, cols);
    detail::record_operation(operation, out, lasting_span(args)...);
    return out.finish();
  } else {
    const Scratch scratch;
    auto result = new_container<R, C, S>(rows, cols);
    operation.values(result.data(), span_as<S>(args)...);
    return result;
  }
}

// The same, for a vector or an array and a result like it.
template <class Operation, class T>
auto apply_along(const Operation& operation, const T& x) {
  return apply_operation<rows_like<T>, cols_like<T>>(operation, x.size(), 1, x);
}

}  // namespace gemel
