// A sum over lists of doubles, whose rounding does not depend on where they are in memory.
#pragma once

#include <stan/math/lanes/pack.hpp>

#include <array>
#include <cstddef>

namespace gemel::host {

// A term takes `read`, which gives a double or a pack from a list.
GEMEL_INLINE double one_at(auto term, std::ptrdiff_t i) {
  return term([i](const double* list) { return list[i]; });
}
GEMEL_INLINE Pack pack_at(auto term, std::ptrdiff_t i) {
  return term([i](const double* list) { return Pack::load(list + i); });
}

GEMEL_INLINE double total_of_terms(std::ptrdiff_t count, auto term) {
  constexpr std::ptrdiff_t width = Pack::width;
  std::array<Pack, 4> sums{};
  std::ptrdiff_t i = 0;
  for (; i + 4 * width <= count; i += 4 * width) {
    for_indices<4>([&](auto j) { sums[j] = sums[j] + pack_at(term, i + j * width); });
  }
  for_indices<3>([&](auto j) {
    if (i + width <= count) {
      sums[j] = sums[j] + pack_at(term, i);
      i += width;
    }
  });
  double rest = 0;
  for (std::ptrdiff_t j = 1; j < width && i < count; ++j, ++i) {
    rest += one_at(term, i);
  }
  return add_elements((sums[0] + sums[1]) + (sums[2] + sums[3])) + rest;
}

}  // namespace gemel::host
