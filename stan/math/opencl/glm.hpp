// The OpenCL driver for generalised linear models. cpu/glm.hpp is its twin.
#pragma once

#include <stan/math/cpu/glm.hpp>
#include <stan/math/opencl/glm_kernel.hpp>
#include <stan/math/opencl/product.hpp>
#include <stan/math/opencl/sum.hpp>

namespace gemel::opencl {

// The values of x on the device. No read need follow, so an upload waits.
template <class T>
DevicePanel device_panel(const T& x) {
  if constexpr (HostHandle<T>) {
    return uploaded_panel(x.span.data, x.rows(), x.cols());
  } else if constexpr (std::is_same_v<T, DeviceVar>) {
    return device_panel(x.val());
  } else {
    return {as_reals(x).buffer(), x.rows(), x.cols()};
  }
}

// `others` are the arguments that have an element for each row.
template <class X>
bool glm_runs_on_device(const ElementKernel& kernel, const X& x, Index classes,
                        const auto&... others) {
  static const bool deferred = is_deferred("glm_driver") || is_deferred("multiply");
  const double row_work = kernel.host_nanoseconds() + 0.2 * static_cast<double>(x.cols() * classes);
  return !x.is_row_vector() && x.cols() > 0 &&
         runs_on_device(deferred || kernel.is_deferred(), row_work * static_cast<double>(x.rows()),
                        x, others...);
}

// The product x beta, as it enters a job. The weights are a span on the host.
template <class X, class Weights>
struct GlmProduct {
  const X& x;
  Weights beta;
  Index classes = 1;

  GlmOutcome run(const ElementKernel& kernel, const Job& job, std::size_t position) const {
    return run_glm_kernel(
        kernel, job,
        {position, device_panel(x), {beta.data, x.cols(), classes}, Active<X>, Active<Weights>});
  }

  void link_to(const auto& total, const GlmOutcome& outcome) const {
    link_to_total(x, outcome.d_x, total);
    host::link_to_total(beta, outcome.d_beta, total);
  }
};

template <class X, class Beta>
auto glm_product(const X& x, const Beta& beta, Index classes = 1) {
  return GlmProduct<X, Bare<decltype(host_span(beta))>>{x, host_span(beta), classes};
}

template <class E, bool propto, class X, class... Args>
auto glm_on_host(const char* function, const X& x, const Args&... args) {
  if (x.is_row_vector()) {
    return host::glm<E, propto>(function, on_host<1, Dynamic>(x), on_host<Dynamic, 1>(args)...);
  }
  return host::glm<E, propto>(function, on_host(x), on_host<Dynamic, 1>(args)...);
}

// `args` are the density's arguments, with the intercept where the predictor belongs.
template <class E, Use use, ArgSet vectors, class X, class Weights, class... Args>
auto glm_on_device(const char* function, const ElementKernel& kernel,
                   const GlmProduct<X, Weights>& product, const Args&... args) {
  // What is stored or summed at the predictor's place follows from the intercept alone.
  constexpr Use own = use_for<false, Args...>;
  const Index rows = product.x.rows();
  const auto totals = with_indices<E::arity>([&](auto... i) {
    return scalar_totals<E, use, vectors>(function, rows,
                                          (i == E::predictor ? nan : scalar_or_nan(args))...);
  });
  Job job{rows,
          {operand_of(args)...},
          host::stored_by_sum(own, vectors_in<Args...>),
          host::summed_by_sum(own, vectors_in<Args...>)};
  const GlmOutcome outcome = product.run(kernel, job, E::predictor);
  if (const Index bad = outcome.first_failure; bad >= 0) {
    check_rule(function, "Intercept", finite, host_span(*get<E::predictor>(bundle(&args...))));
    const Operand x{.buffer = device_panel(product.x).buffer};
    double predictor = job.operands[E::predictor].element(bad);
    for (Index j = 0; j < product.beta.size(); ++j) {
      predictor += x.element(bad + j * rows) * product.beta[j];
    }
    job.operands[E::predictor] = {.scalar = predictor};
    reject_job<E, vectors>(function, job, bad);
  }
  const ResultScalar<X, Weights, Args...> total = finish_sum(totals, outcome, args...);
  product.link_to(total, outcome);
  return total;
}

template <class E, bool propto, class X, class Alpha, class Beta, class... Others>
ResultScalar<X, Alpha, Beta, Others...> glm(const char* function, const X& x, const Alpha& alpha,
                                            const Beta& beta, const Others&... others) {
  const Scratch<!Var<ResultScalar<X, Alpha, Beta, Others...>>> scratch;
  const auto attempt = [&]<class... Args>(const Args&... args) {
    constexpr Use use = use_for<propto, Args...>;
    constexpr ArgSet vectors = vectors_in<Args...>;
    const ElementKernel& kernel = element_kernel<E, use, vectors>();
    if (!glm_runs_on_device(kernel, x, 1, alpha, others...)) {
      return glm_on_host<E, propto>(function, x, alpha, beta, others...);
    }
    check_glm_sizes(function, x.rows(), x.cols(), alpha, beta.size());
    const auto product = glm_product(x, beta);
    check_rule(function, "Weight vector", finite, product.beta);
    if constexpr (Real<Alpha>) {
      check_rule(function, "Intercept", finite, alpha);
    }
    common_size<E>(function, args...);
    return with_predictor<E>(
        [&](const auto&... with_intercept) {
          return glm_on_device<E, use, vectors>(function, kernel, product, with_intercept...);
        },
        alpha, others...);
  };
  return with_predictor<E>(attempt, host::predictor_stand_in<X, Alpha, Beta>(x.rows()), others...);
}

// Makes each of a few parameters an operand of its own, and adds up its partials.
template <class Parameters>
void add_scalar_operands(Job& job, const Parameters& parameters) {
  for (Index k = 0; k < parameters.size(); ++k) {
    job.operands.push_back({.scalar = parameters[k]});
    job.summed[job.operands.size()] = Active<Parameters>;
  }
}

// Links the parameters that were a job's last operands.
void link_scalar_operands(const auto& parameters, const Outcome& outcome, const auto& total) {
  double* const partials = tape.allocate<double>(parameters.size());
  std::copy_n(outcome.totals.begin() + outcome.streams.size() - parameters.size(),
              parameters.size(), partials);
  host::link_to_total(parameters, partials, total);
}

}  // namespace gemel::opencl
