// The OpenCL driver for a sum over elements. cpu/sum.hpp is its twin.
#pragma once

#include <stan/math/cpu/sum.hpp>
#include <stan/math/opencl/map.hpp>

#include <optional>

namespace gemel::opencl {

// The partials stay on the device until the sweep, and then go straight to consecutive adjoints.
// Other threads may take some of the pieces, and each has a tape of its own.
inline void link_to_device_partials(const VarSpan& x, const Buffer& stream, const var& total) {
  if (!x.slots.is_consecutive()) {
    host::link_to_total(x, matrix_cl<double>({x.rows, x.cols}, stream).host_span().data, total);
    return;
  }
  tape.on_reverse([x, stream, total] {
    const auto add = [adjoints = tape.adjoints() + x.slots.first, upstream = total.adj()](
                         const void* piece, std::size_t start, std::size_t bytes) {
      const auto* const partials = static_cast<const double*>(piece);
      for (std::size_t i = 0; i < bytes / sizeof(double); ++i) {
        adjoints[start / sizeof(double) + i] += upstream * partials[i];
      }
    };
    stream.read_pieces(x.size() * sizeof(double), add);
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

// There is no result if the host would be faster.
template <class E, bool propto, class... Args>
[[gnu::noinline]] std::optional<ResultScalar<Args...>> sum_on_device(const char* function,
                                                                     const Args&... args) {
  constexpr Use use = use_for<propto, Args...>;
  constexpr ArgSet vectors = vectors_in<Args...>;
  const Index count = common_size<E>(function, args...);
  const ElementKernel& kernel = element_kernel<E, use, vectors>();
  static const bool deferred = is_deferred("sum_driver") || kernel.is_deferred();
  if (!runs_on_device(deferred, kernel.host_nanoseconds() * static_cast<double>(count), args...)) {
    return {};
  }
  const auto totals = scalar_totals<E, use, vectors>(function, count, scalar_or_nan(args)...);
  const Job job{count,
                {operand_of(args)...},
                host::stored_by_sum(use, vectors),
                host::summed_by_sum(use, vectors)};
  return finish_sum(totals, run_elements<E, vectors>(function, kernel, job), args...);
}

template <class E, bool propto, class... Args>
GEMEL_INLINE ResultScalar<Args...> sum(const char* function, const Args&... args) {
  if (!(is_short_on_host(args) && ...) || is_device_forced()) {
    if (const auto total = sum_on_device<E, propto>(function, args...)) {
      return *total;
    }
  }
  const Scratch<!(Active<Args> || ...)> scratch;
  return host::sum<E, propto>(function, host_span(args)...);
}

}  // namespace gemel::opencl
