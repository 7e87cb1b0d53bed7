// The OpenCL driver for ordinal densities with a few cut points, which the kernel looks up itself.
// Its twin is with_cut_points, which gathers them on the host.
#pragma once

#include <stan/math/opencl/glm.hpp>

#include <algorithm>
#include <optional>
#include <tuple>

namespace gemel::opencl {

// The operands are the location, the outcome and each cut point.
template <class E, Use use>
std::vector<Handle> trace_ordinal(const std::vector<Traced>& x) {
  const auto is_category = [&](std::size_t k) { return x[1] == static_cast<double>(k); };
  TracedMask known = is_category(1);
  Traced lower = -inf;
  Traced upper = inf;
  for (std::size_t k = 2; k < x.size(); ++k) {
    known = known || is_category(k);
    lower = select(is_category(k), x[k], lower);
    upper = select(is_category(k - 1), x[k], upper);
  }
  const std::vector<Handle> found = trace_element<E, use, Part{}>({x[0], lower, upper});
  std::vector<Handle> outputs{known && TracedMask(found[0]), found[1], found[2], Traced()};
  for (std::size_t k = 2; k < x.size(); ++k) {
    outputs.push_back(select(is_category(k), Traced(found[3]),
                             select(is_category(k - 1), Traced(found[4]), 0.0)));
  }
  return outputs;
}

inline bool looks_up_cut_points(std::size_t count) {
  static const bool deferred = is_deferred("cut_points");
  return !deferred && 2 + count <= most_operands;
}

// The location is lambda, plus x beta if those are given. `cuts` is a checked span on the host,
// and the size of n has been checked. There is no result if the call does not suit this kernel, or
// if any other argument is at fault.
template <class E, bool propto, class Cuts, class N, class Lambda, class... Factors>
std::optional<ResultScalar<Cuts, Lambda, Factors...>> ordinal(const Cuts& cuts, const N& n,
                                                              const Lambda& lambda,
                                                              const Factors&... x_beta) {
  using Result = ResultScalar<Cuts, Lambda, Factors...>;
  if (!looks_up_cut_points(cuts.size())) {
    return {};
  }
  const ElementKernel& kernel = recorded_kernel(
      trace_ordinal<E, use_for<propto, ResultScalar<Lambda, Factors...>, Cuts, Cuts>>,
      2 + cuts.size());
  const auto job_for = [&](Index count) {
    constexpr Use own = use_for<false, Lambda>;
    Job job{count,
            {operand_of(lambda), operand_of(n)},
            host::stored_by_sum(own, vectors_in<Lambda>),
            host::summed_by_sum(own, vectors_in<Lambda>)};
    add_scalar_operands(job, cuts);
    return job;
  };
  const auto finish = [&](const Outcome& outcome) -> std::optional<Result> {
    if (outcome.first_failure >= 0) {
      return {};
    }
    const Result total = finish_sum(Totals<1>{}, outcome, lambda);
    link_scalar_operands(cuts, outcome, total);
    return total;
  };
  if constexpr (sizeof...(Factors) == 0) {
    const Index count = std::max(size_of(n), size_of(lambda));
    const double work = kernel.host_nanoseconds() * static_cast<double>(count);
    if (!runs_on_device(kernel.is_deferred(), work, n, lambda)) {
      return {};
    }
    return finish(kernel.run(job_for(count)));
  } else {
    const auto& [x, beta] = std::tie(x_beta...);
    if (beta.size() != x.cols() || !glm_runs_on_device(kernel, x, 1, n)) {
      return {};
    }
    const auto product = glm_product(x, beta);
    const GlmOutcome outcome = product.run(kernel, job_for(x.rows()), 0);
    const std::optional<Result> total = finish(outcome);
    if (total) {
      product.link_to(*total, outcome);
    }
    return total;
  }
}

}  // namespace gemel::opencl
