// The driver for a function from one container to a scalar.
//
// A reduction has `template <bool taped, class S> static S of(Span<S> x, S* work)`, where S is
// double or an fvar and `work` is as long as x. If taped, it leaves the partials in `work`.
#pragma once

#include <stan/math/cpu/assemble.hpp>
#include <stan/math/cpu/dense.hpp>

#include <array>
#include <numeric>

namespace gemel {

template <class S>
S total_of(const S* x, Index count) {
  if constexpr (Forward<S>) {
    return std::accumulate(x, x + count, S(0.0));
  } else {
    return host::add_up(x, count);
  }
}

template <class S>
S dot_of(const S* x, const S* y, Index count) {
  if constexpr (Forward<S>) {
    return std::inner_product(x, x + count, y, S(0.0));
  } else {
    return host::dot(x, y, count);
  }
}

using TapedReduction = double (*)(Span<double> x, double* partials);
GEMEL_API var reduce_vars(TapedReduction reduction, const VarSpan& x);

// Mixtures and hidden Markov models reduce a few vars at a time. Those go straight to edges.
template <class Reduction>
[[gnu::noinline, gnu::flatten]] var reduce_few_vars(const var* x, Index size) {
  if (size == 0 || size > few_vars) {
    return reduce_vars(&Reduction::template of<true, double>, split_vars({x, size}));
  }
  std::array<double, few_vars> values{};
  std::array<double, few_vars> partials{};
  for_each_var(size, [&](Index i) { values[i] = x[i].val(); });
  const double value = Reduction::template of<true, double>({values.data(), size}, partials.data());
  Edge* const edges = tape.new_edges(size);
  const std::size_t slot = tape.slot_for_edges();
  for_each_var(size, [&](Index i) { edges[i] = {partials[i], x[i].slot(), slot}; });
  return {value, AtSlot{slot}};
}

template <class Reduction, Flat T>
ResultScalar<T> reduce_container(const T& x) {
  using S = ResultScalar<T>;
  if constexpr (!Var<S>) {
    const Scratch scratch;
    const Span<S> span = span_as<S>(x);
    return Reduction::template of<false>(span, tape.allocate<S>(span.size()));
  } else if constexpr (VarMatrix<T> || HoldsVarSpan<T>) {
    return reduce_vars(&Reduction::template of<true, double>, span_of(x));
  } else {
    const Span<var> vars = elements_of(x);
    return reduce_few_vars<Reduction>(vars.data, vars.size());
  }
}

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/reduce.cpp>
#endif
