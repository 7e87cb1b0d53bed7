// The part of reduce_sum that needs no types: how the terms are split, and how the gradient of
// each part returns to the caller's tape.
#pragma once

#include <stan/math/parallel/tasks.hpp>
#include <stan/math/tape/span.hpp>

#include <algorithm>
#include <vector>

namespace gemel {

// The terms in slices, each one call of the user's function. A block of consecutive slices runs on
// one thread, with one copy of the shared arguments.
struct Slicing {
  Index terms;
  Index slices;
  Index blocks;

  Index first_term(Index slice) const { return slice * terms / slices; }
  Index first_slice(Index block) const { return block * slices / blocks; }

  // Depends on the problem alone, so that a sum has the same bits on any number of threads.
  static Slicing fixed(Index terms, Index grainsize, Index shared_vars) {
    const Index slices = (terms + grainsize - 1) / grainsize;
    const Index worth_copying = std::clamp<Index>(4 * terms / (shared_vars + 16), 8, 256);
    return {terms, slices, std::min(slices, worth_copying)};
  }

  // A few blocks for each thread even out their loads.
  static Slicing for_threads(Index terms, Index grainsize, int threads) {
    const Index blocks = Index{4} * threads;
    const Index slices =
        grainsize == 1 ? std::min(terms, blocks) : std::max<Index>(terms / grainsize, 1);
    return {terms, slices, std::min(slices, blocks)};
  }
};

// The vars that a sum depends on, in the order in which a block copies them.
struct SumInputs {
  std::vector<Slot> slots;  // the shared arguments', then the terms'
  Index shared = 0;
  std::vector<Index> block_starts;  // where each block's own begin in `slots`, then the end
};

// Sums a block on this thread's tape. Its copies of the inputs take the slots from `first` on.
using TapedBlock = std::function<var(Index block, std::size_t first, std::ostream* messages)>;
using PlainBlock = std::function<double(Index block, std::ostream* messages)>;

GEMEL_API var sum_blocks(const SumInputs& inputs, int threads, std::ostream* messages,
                         const TapedBlock& sum_block);
GEMEL_API double sum_blocks(Index blocks, int threads, std::ostream* messages,
                            const PlainBlock& sum_block);

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/parallel/sliced_sum.cpp>
#endif
