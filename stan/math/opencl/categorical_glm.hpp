// The OpenCL driver for categorical regression. cpu/categorical_glm.hpp is its twin.
#pragma once

#include <stan/math/formulas/distributions/categorical.hpp>
#include <stan/math/opencl/glm.hpp>

#include <optional>

namespace gemel::opencl {

// The operands are the outcome and the log odds of each category.
inline std::vector<Handle> trace_categorical(const std::vector<Traced>& x) {
  std::vector<Traced> logits(x.begin() + 1, x.end());
  const auto [valid, value] = categorical_given_logits(x[0], logits.data(), std::ssize(logits));
  std::vector<Handle> outputs{valid, value, Traced()};
  outputs.insert(outputs.end(), logits.begin(), logits.end());
  return outputs;
}

// There is no result if the call does not suit the device, or if any argument is at fault.
template <bool propto, class N, class X, class Alpha, class Beta>
std::optional<ResultScalar<X, Alpha, Beta>> categorical_glm(const N& n, const X& x,
                                                            const Alpha& alpha, const Beta& beta) {
  using Result = ResultScalar<X, Alpha, Beta>;
  static const bool deferred = is_deferred("categorical_logit_glm_lpmf");
  const Index classes = alpha.size();
  if (deferred || classes == 0 || classes >= Index{most_operands} || beta.cols() != classes ||
      beta.rows() != x.cols() || (!Real<N> && size_of(n) != x.rows())) {
    return {};
  }
  const ElementKernel& kernel = recorded_kernel(trace_categorical, 1 + classes);
  if (!glm_runs_on_device(kernel, x, classes, n)) {
    return {};
  }
  const auto intercepts = host_span(alpha);
  Job job{x.rows(), {operand_of(n)}, 0, 1};
  add_scalar_operands(job, intercepts);
  const auto product = glm_product(x, beta, classes);
  const GlmOutcome outcome = product.run(kernel, job, 1);
  if (outcome.first_failure >= 0) {
    return {};
  }
  const Result total = propto && !Var<Result> ? 0.0 : outcome.totals[0];
  link_scalar_operands(intercepts, outcome, total);
  product.link_to(total, outcome);
  return total;
}

}  // namespace gemel::opencl
