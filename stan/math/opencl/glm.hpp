// The OpenCL driver for generalised linear models. cpu/glm.hpp is its twin.
#pragma once

#include <stan/math/cpu/glm.hpp>
#include <stan/math/opencl/product.hpp>
#include <stan/math/opencl/sum.hpp>

#include <stdexcept>

namespace gemel::opencl {

// Past this many columns a work item's share of a row no longer fits its private memory.
inline constexpr Index most_glm_columns = 16'384;

template <class E, bool propto, class X, class... Args>
auto glm_on_host(const char* function, const X& x, const Args&... args) {
  if (x.is_row_vector()) {
    return host::glm<E, propto>(function, on_host<1, Dynamic>(x), on_host<Dynamic, 1>(args)...);
  }
  return host::glm<E, propto>(function, on_host(x), on_host<Dynamic, 1>(args)...);
}

// `args` are the density's arguments, with the intercept where the predictor belongs.
template <class E, Use use, ArgSet vectors, class Beta, class... Args>
auto glm_on_device(const char* function, const ElementKernel& kernel, const matrix_cl<double>& x,
                   const Beta& beta, const Args&... args) {
  // What is stored or summed at the predictor's place follows from the intercept alone.
  constexpr Use own = use_for<false, Args...>;
  const auto totals = with_indices<E::arity>([&](auto... i) {
    return scalar_totals<E, use, vectors>(function, x.rows(),
                                          (i == E::predictor ? nan : scalar_or_nan(args))...);
  });
  const Buffer weights(x.cols() * sizeof(double));
  weights.write(beta.data, x.cols() * sizeof(double), false);
  const Predictor predictor{E::predictor, x.buffer(), x.cols(), weights};
  Job job{x.rows(),
          {operand_of(args)...},
          host::stored_by_sum(own, vectors_in<Args...>),
          host::summed_by_sum(own, vectors_in<Args...>),
          &predictor};
  const Outcome outcome = kernel.run(job);
  if (const Index bad = outcome.first_failure; bad >= 0) {
    check_rule(function, "Intercept", finite, host_span(*get<E::predictor>(bundle(&args...))));
    double product = job.operands[E::predictor].element(bad);
    for (Index j = 0; j < x.cols(); ++j) {
      product += Operand{.buffer = x.buffer()}.element(bad + j * x.rows()) * beta[j];
    }
    job.operands[E::predictor] = {.scalar = product};
    reject_job<E, vectors>(function, job, bad);
  }
  const ResultScalar<Beta, Args...> total = finish_sum(totals, outcome, args...);
  double* const d_beta = tape.allocate<double>(x.cols());
  std::copy_n(outcome.totals.end() - x.cols(), x.cols(), d_beta);
  host::link_to_total(beta, d_beta, total);
  return total;
}

// A matrix of parameters needs an adjoint as large as itself, so fusing would gain little.
template <class E, bool propto, class X, class Alpha, class Beta, class... Others>
auto glm_by_product(const char* function, const X& x, const Alpha& alpha, const Beta& beta,
                    const Others&... others) {
  check_glm(function, x, on_host<Dynamic, 1>(alpha), on_host<Dynamic, 1>(beta));
  const DeviceVar predictor =
      map<FunctionElement<Add, 2>>(function, product(function, x, beta), alpha);
  return with_predictor<E>([&](const auto&... args) { return sum<E, propto>(function, args...); },
                           predictor, others...);
}

template <class E, bool propto, class X, class Alpha, class Beta, class... Others>
ResultScalar<X, Alpha, Beta, Others...> glm(const char* function, const X& x, const Alpha& alpha,
                                            const Beta& beta, const Others&... others) {
  const Scratch<!Var<ResultScalar<X, Alpha, Beta, Others...>>> scratch;
  if constexpr (!Active<X>) {
    // The stand-in gives the density's arguments the types and sizes that they have on the CPU.
    std::conditional_t<Active<Alpha> || Active<Beta>, VarSpan, Span<double>> predictor;
    predictor.rows = x.rows();
    const auto attempt = [&]<class... Args>(const Args&... args) {
      constexpr Use use = use_for<propto, Args...>;
      constexpr ArgSet vectors = vectors_in<Args...>;
      const ElementKernel& kernel = element_kernel<E, use, vectors>();
      static const bool deferred = is_deferred("glm_driver") || kernel.is_deferred();
      const double row_work = kernel.host_nanoseconds() + 0.3 * static_cast<double>(x.cols());
      if (x.is_row_vector() || x.cols() == 0 || x.cols() > most_glm_columns ||
          !runs_on_device(deferred, row_work * static_cast<double>(x.rows()), x, alpha,
                          others...)) {
        return glm_on_host<E, propto>(function, x, alpha, beta, others...);
      }
      check_glm_sizes(function, x.rows(), x.cols(), alpha, beta.size());
      const auto weights = host_span(beta);
      check_rule(function, "Weight vector", finite, weights);
      if constexpr (Real<Alpha>) {
        check_rule(function, "Intercept", finite, alpha);
      }
      common_size<E>(function, args...);
      return with_predictor<E>(
          [&](const auto&... with_intercept) {
            return glm_on_device<E, use, vectors>(function, kernel, x, weights, with_intercept...);
          },
          alpha, others...);
    };
    return with_predictor<E>(attempt, predictor, others...);
  } else {
    static const bool deferred = is_deferred("glm_driver");
    const auto is_column = []<class T>(const T& v) {
      if constexpr (Real<T>) {
        return true;
      } else {
        return v.cols() == 1;
      }
    };
    if (!deferred && !x.is_row_vector() && is_column(alpha) && is_column(beta) &&
        multiplies_on_device(x, beta)) {
      return glm_by_product<E, propto>(function, x, alpha, beta, others...);
    }
    return glm_on_host<E, propto>(function, x, alpha, beta, others...);
  }
}

}  // namespace gemel::opencl
