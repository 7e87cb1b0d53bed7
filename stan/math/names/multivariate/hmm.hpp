// Hidden Markov models. log_omega has a row for each state and a column for each step, row i of
// gamma is the distribution of the state after i, and rho is that of the first state.
#pragma once

#include <stan/math/cpu/assemble.hpp>
#include <stan/math/cpu/hmm.hpp>
#include <stan/math/names/multivariate/arguments.hpp>
#include <stan/math/random/categorical.hpp>

#include <vector>

namespace gemel {

inline host::Hmm checked_hmm(const char* function, Span<double> log_omega, Span<double> gamma,
                             Span<double> rho) {
  check_square(function, "Transition matrix", gamma.rows, gamma.cols);
  stan::math::check_size_match(function, "Rows of the transition matrix", gamma.rows,
                               "rows of the log densities", log_omega.rows);
  stan::math::check_size_match(function, "Initial probabilities", rho.size(),
                               "rows of the log densities", log_omega.rows);
  check_simplex(function, "Initial probabilities", rho);
  check_stochastic_row(function, "Transition matrix", gamma);
  check_rule(function, "Log densities", below_infinity, log_omega.matrix());
  return {log_omega, gamma, rho};
}

[[noreturn]] inline void reject_impossible_steps(const char* function) {
  reject_argument(function, "Log densities", "give every path of states a probability of 0!");
}

inline host::Hmm::Partials new_hmm_partials(const host::Hmm& hmm) {
  return {tape.allocate<double>(hmm.log_omega.size()), tape.allocate<double>(hmm.gamma.size()),
          tape.allocate<double>(hmm.rho.size())};
}

}  // namespace gemel

namespace stan::math {

template <gemel::MatrixLike Omega, gemel::MatrixLike Gamma, gemel::Vector Rho>
gemel::ResultScalar<Omega, Gamma, Rho> hmm_marginal(const Omega& log_omega, const Gamma& gamma,
                                                    const Rho& rho) {
  using S = gemel::ResultScalar<Omega, Gamma, Rho>;
  const gemel::ScratchFor<Omega, Gamma, Rho> scratch;
  const auto checked = [](const auto&... span) {
    return gemel::checked_hmm("hmm_marginal", gemel::values_in(span)...);
  };
  if constexpr (gemel::Forward<S>) {
    return [&](const auto&... span) {
      checked(span...);
      return gemel::host::WideHmm<S>(span...).log_marginal();
    }(gemel::span_as<S>(log_omega), gemel::span_as<S>(gamma), gemel::span_as<S>(rho));
  } else if constexpr (gemel::Var<S>) {
    const auto densities = gemel::span_of(log_omega);
    const auto transitions = gemel::span_of(gamma);
    const auto initial = gemel::span_of(rho);
    const gemel::host::Hmm hmm = checked(densities, transitions, initial);
    const auto partials = gemel::new_hmm_partials(hmm);
    const var result = hmm.log_marginal(&partials);
    gemel::host::link_to_total(densities, partials.log_omega, result);
    gemel::host::link_to_total(transitions, partials.gamma, result);
    gemel::host::link_to_total(initial, partials.rho, result);
    return result;
  } else {
    return checked(gemel::span_of(log_omega), gemel::span_of(gamma), gemel::span_of(rho))
        .log_marginal(nullptr);
  }
}

// The posterior probability of each state at each step. As in Stan, this takes data alone.
template <gemel::MatrixLike Omega, gemel::MatrixLike Gamma, gemel::Vector Rho>
  requires std::is_same_v<gemel::ResultScalar<Omega, Gamma, Rho>, double>
Eigen::MatrixXd hmm_hidden_state_prob(const Omega& log_omega, const Gamma& gamma, const Rho& rho) {
  constexpr const char* function = "hmm_hidden_state_prob";
  const gemel::Scratch scratch;
  const auto hmm = gemel::checked_hmm(function, gemel::span_of(log_omega), gemel::span_of(gamma),
                                      gemel::span_of(rho));
  const auto partials = gemel::new_hmm_partials(hmm);
  if (hmm.log_marginal(&partials) == -gemel::inf) {
    gemel::reject_impossible_steps(function);
  }
  return gemel::Span<double>{partials.log_omega, log_omega.rows(), log_omega.cols()}.matrix();
}

std::vector<int> hmm_latent_rng(const gemel::MatrixLike auto& log_omega,
                                const gemel::MatrixLike auto& gamma, const gemel::Vector auto& rho,
                                auto& rng) {
  constexpr const char* function = "hmm_latent_rng";
  const gemel::Scratch scratch;
  const auto hmm = gemel::checked_hmm(function, gemel::plain_span(log_omega),
                                      gemel::plain_span(gamma), gemel::plain_span(rho));
  std::vector<int> states(log_omega.cols());
  const auto draw = [&](gemel::Span<double> weights) { return gemel::draw_category(rng, weights); };
  if (!hmm.draw_states(states.data(), draw)) {
    gemel::reject_impossible_steps(function);
  }
  return states;
}

}  // namespace stan::math
