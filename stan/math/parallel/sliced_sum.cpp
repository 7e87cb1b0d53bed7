#ifndef GEMEL_PARALLEL_SLICED_SUM_CPP
#define GEMEL_PARALLEL_SLICED_SUM_CPP
#include <stan/math/parallel/sliced_sum.hpp>

#include <stan/math/tape/control.hpp>

#include <numeric>

namespace gemel {

GEMEL_API double sum_blocks(Index blocks, int threads, std::ostream* messages,
                            const PlainBlock& sum_block) {
  std::vector<double> totals(blocks);
  run_tasks(blocks, threads, messages,
            [&](Index block, std::ostream* out) { totals[block] = sum_block(block, out); });
  return std::accumulate(totals.begin(), totals.end(), 0.0);
}

GEMEL_API var sum_blocks(const SumInputs& inputs, int threads, std::ostream* messages,
                         const TapedBlock& sum_block) {
  const auto count = static_cast<Index>(inputs.slots.size());
  const auto blocks = static_cast<Index>(inputs.block_starts.size()) - 1;
  const Index shared = inputs.shared;
  Slot* const slots = tape.allocate<Slot>(count);
  double* const partials = tape.allocate<double>(count);
  std::copy_n(inputs.slots.data(), count, slots);

  Eigen::MatrixXd by_block(shared, blocks);
  const double value = sum_blocks(blocks, threads, messages, [&](Index block, std::ostream* out) {
    const Index start = inputs.block_starts[block];
    const Index own = inputs.block_starts[block + 1] - start;
    const stan::math::nested_rev_autodiff scope;
    const std::size_t first = tape.new_slots(shared + own);
    const var total = sum_block(block, first, out);
    total.grad();
    std::copy_n(tape.adjoints() + first, shared, by_block.col(block).data());
    std::copy_n(tape.adjoints() + first + shared, own, partials + start);
    return total.val();
  });
  Eigen::Map<Eigen::VectorXd> for_shared(partials, shared);
  for_shared.setZero();
  for (Index block = 0; block < blocks; ++block) {
    for_shared += by_block.col(block);
  }
  const var total = value;
  link({.list = slots}, {partials}, Slots::only(total.slot()), count);
  return total;
}

}  // namespace gemel
#endif
