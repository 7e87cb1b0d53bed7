// Lets a loop add to adjoints as to an array, wherever their slots lie.
#pragma once

#include <stan/math/cpu/panel.hpp>

#include <algorithm>

namespace gemel {

// The adjoints themselves, or zeros on the arena if the slots are scattered.
inline double* adjoint_room(const Slots& slots, Index count) {
  if (slots.is_consecutive()) {
    return tape.adjoints() + slots.first;
  }
  double* const room = tape.allocate<double>(count);
  std::fill_n(room, count, 0.0);
  return room;
}

// Passes on what was added to adjoint_room(slots, count).
inline void flush_adjoint_room(const Slots& slots, const double* room, Index count) {
  if (!slots.is_consecutive()) {
    add_to_adjoints(slots, room, count);
  }
}

// Calls add(target), which adds to a matrix of this shape, so that the sum reaches these slots.
void add_through(const Slots& slots, Index rows, Index cols, auto add) {
  const Scratch scratch;
  double* const room = adjoint_room(slots, rows * cols);
  add(host::Panel<double>{room, rows, cols});
  flush_adjoint_room(slots, room, rows * cols);
}

}  // namespace gemel
