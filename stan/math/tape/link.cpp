#ifndef GEMEL_TAPE_LINK_CPP
#define GEMEL_TAPE_LINK_CPP
#include <stan/math/tape/link.hpp>

#include <stan/math/lanes/pack_sum.hpp>

namespace gemel {
namespace detail {

using host::one_at;
using host::Pack;
using host::pack_at;

// adjoint[operand[i]] += increment i, with a loop for each layout.
GEMEL_INLINE void spread(Slots operand, std::ptrdiff_t count, auto increment) {
  double* const adjoint = tape.adjoints();
  if (operand.list != nullptr) {
    // Grouped data repeats a slot many times running, and each update would wait for the last.
    // Four distant streams overlap those waits.
    const std::ptrdiff_t quarter = count / 4;
    for (std::ptrdiff_t i = 0; i < quarter; ++i) {
      for (std::ptrdiff_t stream = 0; stream < 4; ++stream) {
        adjoint[operand.list[i + stream * quarter]] += one_at(increment, i + stream * quarter);
      }
    }
    for (std::ptrdiff_t i = 4 * quarter; i < count; ++i) {
      adjoint[operand.list[i]] += one_at(increment, i);
    }
  } else if (operand.step == 1) {
    double* const target = adjoint + operand.first;
    std::ptrdiff_t i = 0;
    for (; i + Pack::width <= count; i += Pack::width) {
      (Pack::load(target + i) + pack_at(increment, i)).store(target + i);
    }
    for (std::ptrdiff_t j = 1; j < Pack::width && i < count; ++j, ++i) {
      target[i] += one_at(increment, i);
    }
  } else {
    adjoint[operand.first] += host::total_of_terms(count, increment);
  }
}

inline void pull_back(Slots operand, Partials partials, Slots result, std::ptrdiff_t count) {
  const double* const upstream = tape.adjoints() + result.first;
  const double* const list = partials.list;
  if (result.step == 1 && list != nullptr) {
    spread(operand, count, [=](auto read) { return read(list) * read(upstream); });
  } else if (result.step == 1 || list != nullptr) {
    const double* const varying = list != nullptr ? list : upstream;
    const double factor = list != nullptr ? *upstream : partials.all;
    spread(operand, count, [=](auto read) { return read(varying) * factor; });
  } else {
    const double each = partials.all * *upstream;
    spread(operand, count, [=](auto) { return each; });
  }
}

}  // namespace detail

GEMEL_API void link(Slots operand, Partials partials, Slots result, std::ptrdiff_t count) {
  // Below this, plain edges are cheaper than a step.
  constexpr std::ptrdiff_t least_for_step = 6;
  if (count >= least_for_step) {
    tape.on_reverse([=] { detail::pull_back(operand, partials, result, count); });
    return;
  }
  Edge* const edges = tape.new_edges(count);
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    edges[i] = {partials.list != nullptr ? partials.list[i] : partials.all, operand[i], result[i]};
  }
}

GEMEL_API void add_to_adjoints(Slots operand, const double* increments, std::ptrdiff_t count) {
  detail::spread(operand, count, [=](auto read) { return read(increments); });
}

}  // namespace gemel
#endif
