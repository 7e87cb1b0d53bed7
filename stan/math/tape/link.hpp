// One tape entry for a whole container's worth of edges.
#pragma once

#include <stan/math/tape/tape.hpp>

#include <cstddef>

namespace gemel {

// Where the adjoints of a container's elements are: at list[i], or else at first + i * step.
// A step of 0 is a scalar that meets every element.
struct Slots {
  Slot first = 0;
  Slot step = 1;
  const Slot* list = nullptr;

  static Slots from(std::size_t first) { return {static_cast<Slot>(first), 1}; }
  static Slots only(std::size_t slot) { return {static_cast<Slot>(slot), 0}; }

  bool is_consecutive() const { return list == nullptr && step == 1; }
  Slot operator[](std::ptrdiff_t i) const {
    return list != nullptr ? list[i] : first + static_cast<Slot>(i) * step;
  }
};

// A partial for each element: list[i], or else the same for all.
struct Partials {
  const double* list = nullptr;
  double all = 1;
};

// Records adjoint[operand[i]] += partials[i] * adjoint[result[i]] for i < count.
// The result has no list. Lists must last as long as the tape entry.
GEMEL_API void link(Slots operand, Partials partials, Slots result, std::ptrdiff_t count);

// adjoint[operand[i]] += increments[i], for a step's own use.
GEMEL_API void add_to_adjoints(Slots operand, const double* increments, std::ptrdiff_t count);

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/tape/link.cpp>
#endif
