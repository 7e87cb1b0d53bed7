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
    // An operand is often the result before. From registers, it need not wait for that store.
    Quad latest[quads]{};
    std::size_t written = ~std::size_t{0};
    while (edge != end) {
      const Slot slot = edge->result();
      Quad* const result = own.all_ + (slot - own.first_) * quads;
      Quad sum[quads];
      for (std::size_t k = 0; k < quads; ++k) {
        sum[k] = result[k];
      }
      const auto add = [&](const Quad* operand) {
        for (std::size_t k = 0; k < quads; ++k) {
          sum[k] += edge->partial() * operand[k];
        }
      };
      do {
        if (edge->operand() == written) {
          add(latest);
        } else {
          add(own.at(edge->operand()));
        }
        ++edge;
      } while (edge != end && edge->result() == slot);
      for (std::size_t k = 0; k < quads; ++k) {
        result[k] = latest[k] = sum[k];
      }
      written = slot;
    }
  }

 private:
  std::size_t first_;
  std::size_t count_;
  Quad* all_;
};

}  // namespace gemel
