// The OpenCL driver for a sum over elements. cpu/sum.hpp is its twin.
#pragma once

#include <stan/math/cpu/sum.hpp>
#include <stan/math/opencl/map.hpp>

namespace gemel::opencl {

// The partials stay on the device until the sweep, and then go straight to the adjoints.
inline void link_to_device_partials(const VarSpan& x, const Buffer& stream, const var& total) {
  tape.on_reverse([x, stream, total] {
    stream.read_pieces(x.size() * sizeof(double), [&](const void* piece, Index start, Index bytes) {
      const auto* const partials = static_cast<const double*>(piece);
      double* const adjoints = tape.adjoints();
      const double upstream = total.adj();
      const Slots slots = x.slots;
      for (Index i = 0, first = start / 8; i < bytes / 8; ++i) {
        adjoints[slots[first + i]] += upstream * partials[i];
      }
    });
  });
}

// Links a container of vars to a scalar result, given a buffer of its partials.
template <class T>
void link_to_total(const T& x, const Buffer& stream, const auto& total) {
  if constexpr (std::is_same_v<T, Staged>) {
    link_to_device_partials(x.span, stream, total);
  } else if constexpr (std::is_same_v<T, DeviceVar>) {
    tape.on_reverse([x, total, partials = matrix_cl<double>(x, stream)] {
      pull_back(x, partials, total.adj());
    });
  }
}

// Adds a kernel's totals to those of the scalars, and links every argument to the result.
template <class... Args>
auto finish_sum(Totals<sizeof...(Args)> totals, const Outcome& outcome, const Args&... args) {
  for (std::size_t k = 0; k < totals.size(); ++k) {
    totals[k] += outcome.totals[k];
  }
  const auto total = total_result(totals, args...);
  with_indices<sizeof...(Args)>(
      [&](auto... i) { (link_to_total(args, outcome.streams[i + 1], total), ...); });
  return total;
}

template <class E, bool propto, class... Args>
ResultScalar<Args...> sum(const char* function, const Args&... args) {
  constexpr Use use = use_for<propto, Args...>;
  constexpr ArgSet vectors = vectors_in<Args...>;
  const Index count = common_size<E>(function, args...);
  const ElementKernel& kernel = element_kernel<E, use, vectors>();
  static const bool deferred = is_deferred("sum_driver") || kernel.is_deferred();
  if (!runs_on_device(deferred, kernel.host_nanoseconds() * static_cast<double>(count), args...)) {
    const Scratch<use.wanted == 0> scratch;
    return host::sum<E, propto>(function, host_span(args)...);
  }
  const auto totals = scalar_totals<E, use, vectors>(function, count, scalar_or_nan(args)...);
  const Job job{count,
                {operand_of(args)...},
                host::stored_by_sum(use, vectors),
                host::summed_by_sum(use, vectors)};
  return finish_sum(totals, run_elements<E, vectors>(function, kernel, job), args...);
}

}  // namespace gemel::opencl
