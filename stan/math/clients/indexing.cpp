#ifndef GEMEL_CLIENTS_INDEXING_CPP
#define GEMEL_CLIENTS_INDEXING_CPP
#include <stan/math/clients/indexing.hpp>

namespace gemel {
namespace detail {

VarSpan gather_with(const char* name, Index size, const std::vector<int>& indices, auto element) {
  const Index count = size_of(indices);
  double* __restrict const values = tape.allocate<double>(count);
  Slot* __restrict const slots = tape.allocate<Slot>(count);
  const int* const index = indices.data();
  for (Index i = 0; i < count; ++i) {
    const Index position = index[i];
    stan::math::check_range("vector[multi] indexing", name, size, position);
    const var x = element(position - 1);
    values[i] = x.val();
    slots[i] = static_cast<Slot>(x.slot());
  }
  return {{values, count}, {.list = slots}};
}

}  // namespace detail

GEMEL_API VarSpan gather_vars(const char* name, const VarSpan& x, const std::vector<int>& indices) {
  return detail::gather_with(name, x.size(), indices, [x](Index i) { return x.element(i); });
}

GEMEL_API VarSpan gather_vars(const char* name, Span<var> x, const std::vector<int>& indices) {
  return detail::gather_with(name, x.size(), indices, [x](Index i) { return x[i]; });
}

}  // namespace gemel
#endif
