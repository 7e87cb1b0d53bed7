// The forward sweep of a scope that holds edges alone: the transpose of its reverse sweep.
#pragma once

#include <stan/math/tape/tape.hpp>

#include <algorithm>

namespace gemel {

// Derivatives in four directions.
using Quad [[gnu::vector_size(4 * sizeof(double))]] = double;

// The tangents of the innermost scope's variables, whose slots start at `first`. They are on the
// arena.
template <std::size_t quads>
class Tangents {
 public:
  explicit Tangents(std::size_t first)
      : first_(first),
        count_(tape.slot_count() - first),
        all_(tape.allocate<Quad>((count_ + 1) * quads)) {}

  // Older variables share one tangent, which stays zero.
  Quad* at(std::size_t slot) const { return all_ + std::min(slot - first_, count_) * quads; }

  void clear() const { std::fill_n(all_, (count_ + 1) * quads, Quad{}); }

  void sweep() const {
    const Tangents own = *this;
    auto [edge, end] = tape.scope_edges();
    while (edge != end) {
      const Slot slot = edge->result();
      Quad* const result = own.all_ + (slot - own.first_) * quads;
      Quad sum[quads];
      for (std::size_t k = 0; k < quads; ++k) {
        sum[k] = result[k];
      }
      do {
        const Quad* const operand = own.at(edge->operand());
        for (std::size_t k = 0; k < quads; ++k) {
          sum[k] += edge->partial() * operand[k];
        }
        ++edge;
      } while (edge != end && edge->result() == slot);
      for (std::size_t k = 0; k < quads; ++k) {
        result[k] = sum[k];
      }
    }
  }

 private:
  std::size_t first_;
  std::size_t count_;
  Quad* all_;
};

}  // namespace gemel
