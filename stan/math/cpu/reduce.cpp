#ifndef GEMEL_CPU_REDUCE_CPP
#define GEMEL_CPU_REDUCE_CPP
#include <stan/math/cpu/reduce.hpp>

namespace gemel {

GEMEL_API var reduce_vars(TapedReduction reduction, const VarSpan& x) {
  double* const partials = tape.allocate<double>(x.size());
  const var result = reduction(x, partials);
  link(x.slots, {partials}, Slots::only(result.slot()), x.size());
  return result;
}

}  // namespace gemel
#endif
