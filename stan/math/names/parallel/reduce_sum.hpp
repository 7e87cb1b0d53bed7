// Sums of a user's function over slices of an array, on TBB's threads under STAN_THREADS.
#pragma once

#include <stan/math/names/checks.hpp>
#include <stan/math/parallel/leaves.hpp>
#include <stan/math/parallel/sliced_sum.hpp>

namespace gemel {

template <class... Args>
using SumResult = DeepScalar<double, Args...>;

template <class Terms, class Shared>
SumInputs inputs_of_sum(const Slicing& slicing, const Terms& terms, const Shared& shared) {
  SumInputs inputs;
  const auto take = [&](const var& x) { inputs.slots.push_back(static_cast<Slot>(x.slot())); };
  for_each_leaf_var(shared, take);
  inputs.shared = size_of(inputs.slots);
  Index term = 0;
  for (Index block = 0; block <= slicing.blocks; ++block) {
    for (const Index start = slicing.first_term(slicing.first_slice(block)); term < start; ++term) {
      for_each_leaf_var(terms[term], take);
    }
    inputs.block_starts.push_back(size_of(inputs.slots));
  }
  return inputs;
}

// `shared` is a tuple, and both it and the terms are shareable.
template <class F, class Terms, class Shared>
auto sum_slices(const Slicing& slicing, int threads, std::ostream* messages, const Terms& terms,
                const Shared& shared) {
  using Result = SumResult<Terms, Shared>;
  const auto sum_block = [&](Index block, std::size_t next, std::ostream* out) {
    const auto& own = relocated(shared, next);
    Result total = 0.0;
    Terms slice;
    for (Index s = slicing.first_slice(block); s < slicing.first_slice(block + 1); ++s) {
      const auto first = static_cast<int>(slicing.first_term(s));
      const auto end = static_cast<int>(slicing.first_term(s + 1));
      slice.assign(terms.begin() + first, terms.begin() + end);
      if constexpr (HasVars<Terms>) {
        slice = relocated(slice, next);
      }
      total += std::apply(
          [&](const auto&... arg) {
            return F()(std::as_const(slice), first, end - 1, out, arg...);
          },
          own);
    }
    return total;
  };
  if constexpr (Var<Result>) {
    return sum_blocks(inputs_of_sum(slicing, terms, shared), threads, messages, sum_block);
  } else if constexpr (Forward<Result>) {
    Result total = 0.0;
    for (Index block = 0; block < slicing.blocks; ++block) {
      total += sum_block(block, 0, messages);
    }
    return total;
  } else {
    return sum_blocks(slicing.blocks, threads, messages,
                      [&](Index block, std::ostream* out) { return sum_block(block, 0, out); });
  }
}

}  // namespace gemel

namespace stan::math {

// On one thread this is a single call, on the caller's own tape.
template <class F, gemel::Array Terms, class... Args>
gemel::SumResult<Terms, Args...> reduce_sum(const Terms& terms, int grainsize,
                                            std::ostream* messages, const Args&... args) {
  check_positive("reduce_sum", "grainsize", grainsize);
  const auto count = static_cast<int>(terms.size());
  if (count == 0) {
    return 0.0;
  }
  const auto& listed = gemel::shareable(terms);
  const auto shared = gemel::shareable(std::tie(args...));
#ifdef STAN_THREADS
  if (const int threads = gemel::usable_threads(); threads > 1) {
    return gemel::sum_slices<F>(gemel::Slicing::for_threads(count, grainsize, threads), threads,
                                messages, listed, shared);
  }
#endif
  return std::apply([&](const auto&... arg) { return F()(listed, 0, count - 1, messages, arg...); },
                    shared);
}

template <class F, gemel::Array Terms, class... Args>
gemel::SumResult<Terms, Args...> reduce_sum_static(const Terms& terms, int grainsize,
                                                   std::ostream* messages, const Args&... args) {
  check_positive("reduce_sum_static", "grainsize", grainsize);
  if (terms.empty()) {
    return 0.0;
  }
  const auto shared = gemel::shareable(std::tie(args...));
  gemel::Index shared_vars = 0;
  gemel::for_each_leaf_var(shared, [&](const var&) { ++shared_vars; });
  return gemel::sum_slices<F>(gemel::Slicing::fixed(gemel::size_of(terms), grainsize, shared_vars),
                              gemel::usable_threads(), messages, gemel::shareable(terms), shared);
}

}  // namespace stan::math
