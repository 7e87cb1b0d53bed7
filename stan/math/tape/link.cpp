#ifndef GEMEL_TAPE_LINK_CPP
#define GEMEL_TAPE_LINK_CPP
#include <stan/math/tape/link.hpp>

#include <array>

namespace gemel {
namespace detail {

// adjoint[operand[i]] += increment(i), with a loop for each layout that the compiler vectorises.
template <class Increment>
void spread(Slots operand, std::ptrdiff_t count, Increment increment) {
  double* const adjoint = tape.adjoints();
  if (operand.list != nullptr) {
    // Grouped data repeats a slot many times running, and each update would wait for the last.
    // Four distant streams overlap those waits.
    const std::ptrdiff_t quarter = count / 4;
    for (std::ptrdiff_t i = 0; i < quarter; ++i) {
      for (std::ptrdiff_t stream = 0; stream < 4; ++stream) {
        adjoint[operand.list[i + stream * quarter]] += increment(i + stream * quarter);
      }
    }
    for (std::ptrdiff_t i = 4 * quarter; i < count; ++i) {
      adjoint[operand.list[i]] += increment(i);
    }
  } else if (operand.step == 1) {
    double* const target = adjoint + operand.first;
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      target[i] += increment(i);
    }
  } else {
    constexpr std::ptrdiff_t ways = 16;
    double total = 0;
    std::ptrdiff_t i = 0;
    if (count >= ways) {
      std::array<double, ways> sums{};
      for (; i + ways <= count; i += ways) {
        for (std::ptrdiff_t j = 0; j < ways; ++j) {
          sums[j] += increment(i + j);
        }
      }
      for (const double sum : sums) {
        total += sum;
      }
    }
    for (; i < count; ++i) {
      total += increment(i);
    }
    adjoint[operand.first] += total;
  }
}

inline void pull_back(Slots operand, Partials partials, Slots result, std::ptrdiff_t count) {
  const double* const upstream = tape.adjoints() + result.first;
  const double* const list = partials.list;
  if (result.step == 1 && list != nullptr) {
    spread(operand, count, [=](std::ptrdiff_t i) { return list[i] * upstream[i]; });
  } else if (result.step == 1 || list != nullptr) {
    const double* const varying = list != nullptr ? list : upstream;
    const double factor = list != nullptr ? *upstream : partials.all;
    spread(operand, count, [=](std::ptrdiff_t i) { return varying[i] * factor; });
  } else {
    const double each = partials.all * *upstream;
    spread(operand, count, [=](std::ptrdiff_t) { return each; });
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
  detail::spread(operand, count, [=](std::ptrdiff_t i) { return increments[i]; });
}

}  // namespace gemel
#endif
