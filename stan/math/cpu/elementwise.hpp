// Calls the scalar driver on each element in turn. Forward mode takes this path.
#pragma once

#include <stan/math/cpu/call.hpp>

#include <vector>

namespace gemel {

// A scalar as it is, or a container's elements in column-major order.
template <class T>
auto listed(const T& x) {
  if constexpr (Real<T>) {
    return x;
  } else {
    const Scratch scratch;
    const auto span = elements_of(x);
    return std::vector<ScalarOf<T>>(span.data, span.data + span.size());
  }
}

// Calls take(i, result) for each element.
template <class E, bool propto, class... Lists>
void for_each_result(const char* function, Index count, auto take, const Lists&... lists) {
  constexpr ArgSet vectors = vectors_in<Lists...>;
  scalar_totals<E, Use{}, vectors>(function, 0, scalar_or_nan(lists)...);
  for (Index i = 0; i < count; ++i) {
    const auto at = [i]<class List>(const List& list) {
      if constexpr (Real<List>) {
        return list;
      } else {
        return list[i];
      }
    };
    take(i, at_scalars<E, propto>({function, vectors, i}, at(lists)...));
  }
}

}  // namespace gemel
