#ifndef GEMEL_CPU_REDUCE_CPP
#define GEMEL_CPU_REDUCE_CPP
#include <stan/math/cpu/reduce.hpp>

#include <array>

namespace gemel {

GEMEL_API var reduce_vars(TapedReduction reduction, const VarSpan& x) {
  double* const partials = tape.allocate<double>(x.size());
  const var result = reduction(x, partials);
  link(x.slots, {partials}, Slots::only(result.slot()), x.size());
  return result;
}

// Mixtures and hidden Markov models reduce a few vars at a time. Those go straight to edges.
GEMEL_API var reduce_vars(TapedReduction reduction, Span<var> x) {
  constexpr Index few = 8;
  const Index size = x.size();
  if (size > few) {
    return reduce_vars(reduction, split_vars(x));
  }
  std::array<double, few> values{};
  std::array<double, few> partials;
  for (Index i = 0; i < size; ++i) {
    values[i] = x[i].val();
  }
  const var result = reduction({values.data(), size}, partials.data());
  Edge* const edges = tape.new_edges(size);
  for (Index i = 0; i < size; ++i) {
    edges[i] = {partials[i], static_cast<Slot>(x[i].slot()), static_cast<Slot>(result.slot())};
  }
  return result;
}

}  // namespace gemel
#endif
