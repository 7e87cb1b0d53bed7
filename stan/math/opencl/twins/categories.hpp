// Twins of the categorical, multinomial and Dirichlet distributions.
#pragma once

#include <stan/math/names/multivariate/multinomial.hpp>
#include <stan/math/opencl/twins/twin.hpp>

#include <cmath>
#include <limits>
#include <optional>

namespace gemel::opencl {

inline bool are_whole_within(const Tree& n, double least, double most) {
  return !any_of(!(n >= least && n <= most && n == trunc(n)));
}

inline bool are_counts_for(const Tree& counts, const Tree& parameter) {
  return counts.size() == parameter.size() &&
         are_whole_within(counts, 0, std::numeric_limits<int>::max());
}

inline bool is_simplex(const Tree& theta) {
  return std::abs(reduced(where(theta >= 0.0, theta.values(), nan)).number() - 1) <=
         constraint_tolerance;
}

// How often each category is among the outcomes.
inline Attempt tallied(const Tree& outcomes, Index size) {
  if (!are_whole_within(outcomes, 1, static_cast<double>(size))) {
    return {};
  }
  return outcomes.is_scalar() ? Tree::counting({size, 1}, 1, 1, 0) == outcomes
                              : scattered(Tree(1.0).repeated(outcomes), outcomes, size);
}

// The twin of log_mass_of_counts, for a parameter whose scalar is S.
template <class Given, bool propto, class S>
std::optional<S> counts_log_mass(const char* function, const Tree& counts, const Tree& parameter,
                                 LeadingOdds* logits) {
  const Expression<double> n(counts);
  if constexpr (std::is_same_v<Given, CountsGivenSimplex>) {
    if (!is_simplex(parameter)) {
      return {};
    }
    return log_density<CountOfProbability, propto>(function, n, Expression<S>(parameter));
  } else {
    const Tree beta = parameter.values();
    const double top = reduced(beta, Over::all, Combine::greatest).number();
    if (!std::isfinite(top)) {
      return {};
    }
    *logits = {top, reduced(where(beta < top, exp(beta - top), 0.0)).number() +
                        (reduced(beta == top).number() - 1)};
    return log_density<CountOfLogit, propto>(function, n, Expression<S>(parameter), top,
                                             logits->rest, reduced(counts).number());
  }
}

template <class S>
Attempt attempt_of(const std::optional<S>& total) {
  return total ? Attempt(Tree(*total)) : Attempt();
}

template <class Given, bool propto, class N, class P>
auto categorical_twin(const char* function, const N& outcomes, const P& parameter) {
  using S = ResultScalar<P>;
  const auto device = [&](const Tree& n, const Tree& p) {
    const Attempt counts = p.size() > 0 ? tallied(n, p.size()) : Attempt();
    LeadingOdds unused;
    return counts ? attempt_of(counts_log_mass<Given, propto, S>(function, *counts, p, &unused))
                  : Attempt();
  };
  const auto host = [&](const auto& n, const auto& p) {
    return categorical_log_mass<Given, propto>(function, n, host_column(p));
  };
  return twin<S>("category_counts", device, host, as_column(function, outcomes),
                 as_column(function, parameter));
}

template <class Given, bool propto, class N, class P>
auto multinomial_twin(const char* function, const N& counts, const P& parameter) {
  using S = ResultScalar<P>;
  const auto device = [&](const Tree& n, const Tree& p) {
    LeadingOdds logits;
    const std::optional<S> kernel = p.size() > 0 && are_counts_for(n, p)
                                        ? counts_log_mass<Given, propto, S>(function, n, p, &logits)
                                        : std::nullopt;
    if (!kernel) {
      return Attempt();
    }
    return Attempt(Tree(with_multinomial_coefficient<Given, propto>(
        function, *kernel, Expression<double>(n), reduced(n).number(),
        Expression<double>(p.values()), [&] { return logits; })));
  };
  const auto host = [&](const auto& n, const auto& p) {
    return multinomial_log_mass<Given, propto>(function, n, host_column(p));
  };
  return twin<S>("category_counts", device, host, as_column(function, counts),
                 as_column(function, parameter));
}

template <bool propto, class N, class Alpha>
auto dirichlet_multinomial_twin(const char* function, const N& counts, const Alpha& alpha) {
  using S = ResultScalar<Alpha>;
  const auto device = [&](const Tree& n, const Tree& a) {
    if (a.size() == 0 || !are_counts_for(n, a)) {
      return Attempt();
    }
    return Attempt(Tree(checked_dirichlet_multinomial<propto>(function, Expression<double>(n),
                                                              reduced(n).number(), Expression<S>(a),
                                                              Expression<double>(a.values()))));
  };
  const auto host = [&](const auto& n, const auto& a) {
    return dirichlet_multinomial_log_mass<propto>(function, n, host_column(a));
  };
  return twin<S>("category_counts", device, host, as_column(function, counts),
                 as_column(function, alpha));
}

template <bool propto, class Theta, class Alpha>
auto dirichlet_twin(const char* function, const Theta& theta, const Alpha& alpha) {
  const auto device = [&](const Tree& t, const Tree& a) {
    if (!is_simplex(t)) {
      return Attempt();
    }
    return Attempt(Tree(checked_dirichlet<propto>(
        function, Expression<ResultScalar<Theta>>(t), Expression<ResultScalar<Alpha>>(a),
        Expression<double>(t.values()), Expression<double>(a.values()))));
  };
  const auto host = [&](const auto& t, const auto& a) {
    return dirichlet_log_density<propto>(function, host_column(t), host_column(a));
  };
  return twin<ResultScalar<Theta, Alpha>>("category_counts", device, host,
                                          as_column(function, theta), as_column(function, alpha));
}

}  // namespace gemel::opencl

namespace stan::math {

template <bool propto = false, gemel::Outcomes N, gemel::Container Theta>
  requires gemel::opencl::DeviceOperands<N, Theta>
auto categorical_lpmf(const N& n, const Theta& theta) {
  return gemel::opencl::categorical_twin<gemel::CountsGivenSimplex, propto>("categorical_lpmf", n,
                                                                            theta);
}

template <bool propto = false, gemel::Outcomes N, gemel::Container Beta>
  requires gemel::opencl::DeviceOperands<N, Beta>
auto categorical_logit_lpmf(const N& n, const Beta& beta) {
  return gemel::opencl::categorical_twin<gemel::CountsGivenLogits, propto>("categorical_logit_lpmf",
                                                                           n, beta);
}

template <bool propto = false, gemel::Outcomes N, gemel::Container Theta>
  requires gemel::opencl::DeviceOperands<N, Theta>
auto multinomial_lpmf(const N& counts, const Theta& theta) {
  return gemel::opencl::multinomial_twin<gemel::CountsGivenSimplex, propto>("multinomial_lpmf",
                                                                            counts, theta);
}

template <bool propto = false, gemel::Outcomes N, gemel::Container Beta>
  requires gemel::opencl::DeviceOperands<N, Beta>
auto multinomial_logit_lpmf(const N& counts, const Beta& beta) {
  return gemel::opencl::multinomial_twin<gemel::CountsGivenLogits, propto>("multinomial_logit_lpmf",
                                                                           counts, beta);
}

template <bool propto = false, gemel::Outcomes N, gemel::Container Alpha>
  requires gemel::opencl::DeviceOperands<N, Alpha>
auto dirichlet_multinomial_lpmf(const N& counts, const Alpha& alpha) {
  return gemel::opencl::dirichlet_multinomial_twin<propto>("dirichlet_multinomial_lpmf", counts,
                                                           alpha);
}

template <bool propto = false, gemel::Container Theta, gemel::Container Alpha>
  requires gemel::opencl::DeviceOperands<Theta, Alpha>
auto dirichlet_lpdf(const Theta& theta, const Alpha& alpha) {
  return gemel::opencl::dirichlet_twin<propto>("dirichlet_lpdf", theta, alpha);
}

}  // namespace stan::math
