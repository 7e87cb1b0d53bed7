// The forward and backward algorithms of a hidden Markov model.
#pragma once

#include <stan/math/cpu/dense.hpp>
#include <stan/math/cpu/panel.hpp>
#include <stan/math/cpu/scalar.hpp>
#include <stan/math/formulas/functions/power.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace gemel::host {

// A nonnegative number that cannot underflow: part times exp(scale). S is double or an fvar.
template <class S>
struct Wide {
  S part;
  double scale;

  Wide(const S& x = 0.0, double log_factor = 0)  // NOLINT(google-explicit-constructor)
      : part(x), scale(log_factor) {
    if (const double size = plain_value(x); size > 1e50 || (size > 0 && size < 1e-50)) {
      part = part / size;
      scale += std::log(size);
    }
  }

  static Wide from_log(const S& x) {
    const double value = plain_value(x);
    if (value == -inf) {
      return {};
    }
    return {at_scalars<FunctionElement<Exp, 1>, false>({"exp"}, S(x - value)), value};
  }

  S logarithm() const { return at_scalars<FunctionElement<Log, 1>, false>({"log"}, part) + scale; }

  // The part, at another scale. Only a zero's scale can be far above that of a sum that it is in.
  S part_at(double other) const { return part * std::exp(std::min(scale - other, 700.0)); }

  friend Wide operator*(const Wide& a, const Wide& b) {
    return {a.part * b.part, a.scale + b.scale};
  }
  friend Wide operator/(const Wide& a, const Wide& b) {
    return {a.part / b.part, a.scale - b.scale};
  }

  Wide& operator+=(const Wide& x) {
    const bool leads = plain_value(part) == 0 || (plain_value(x.part) != 0 && x.scale > scale);
    return *this = leads ? Wide(x.part + part_at(x.scale), x.scale)
                         : Wide(part + x.part_at(scale), scale);
  }
};

// The forward algorithm, on the arena. W is a Wide, or double where that is shown to be enough.
template <class W>
struct HmmFilter {
  Panel<const W> likelihoods;  // of each state at each step, in any unit for the step
  Panel<const W> transitions;
  Panel<W> filtered{tape.allocate<W>(likelihoods.size()), likelihoods.rows, likelihoods.cols};
  W* evidence = tape.allocate<W>(likelihoods.cols);  // of each step, given those before

  // The probability of state j at step n, given the steps before.
  W predict(Index j, Index n) const {
    if constexpr (std::is_same_v<W, double>) {
      if (filtered.rows > 8) {
        return dot(filtered.at(0, n - 1), transitions.at(0, j), filtered.rows);
      }
    }
    W total{};
    for (Index i = 0; i < filtered.rows; ++i) {
      total += filtered(i, n - 1) * transitions(i, j);
    }
    return total;
  }

  // False if the observations are impossible, or if underflow could matter.
  bool run(const W* initial) const {
    const auto is_safe = [](const W& x) {
      if constexpr (std::is_same_v<W, double>) {
        return x > 1e-100;
      } else {
        return plain_value(x.part) > 0;
      }
    };
    const Index states = likelihoods.rows;
    for (Index n = 0; n < likelihoods.cols; ++n) {
      W total{};
      for (Index j = 0; j < states; ++j) {
        const W predicted = n == 0 ? initial[j] : predict(j, n);
        if (std::is_same_v<W, double> && n > 0 && !is_safe(predicted)) {
          return false;
        }
        filtered(j, n) = predicted * likelihoods(j, n);
        total += filtered(j, n);
      }
      if (!is_safe(total)) {
        return false;
      }
      evidence[n] = total;
      for (Index j = 0; j < states; ++j) {
        filtered(j, n) = filtered(j, n) / total;
      }
    }
    return true;
  }
};

// The log marginal likelihood on Wide numbers, for spans of one scalar type.
template <class S>
struct WideHmm {
  HmmFilter<Wide<S>> filter;
  bool is_possible;

  WideHmm(Span<S> log_omega, Span<S> gamma, Span<S> rho)
      : filter{widened(log_omega, true), widened(gamma)},
        is_possible(filter.run(widened(rho).data)) {}

  S log_marginal() const {
    S total = is_possible ? 0 : -inf;
    for (Index n = 0; is_possible && n < filter.likelihoods.cols; ++n) {
      total += filter.evidence[n].logarithm();
    }
    return total;
  }

 private:
  static Panel<const Wide<S>> widened(Span<S> x, bool is_log = false) {
    auto* const all = tape.allocate<Wide<S>>(x.size());
    for (Index i = 0; i < x.size(); ++i) {
      all[i] = is_log ? Wide<S>::from_log(x[i]) : Wide<S>(x[i]);
    }
    return {all, x.rows, x.cols};
  }
};

// A model whose arguments have been checked.
struct Hmm {
  Span<double> log_omega;
  Span<double> gamma;
  Span<double> rho;

  // The partials of the log marginal likelihood. Those for log_omega are the states' probabilities.
  struct Partials {
    double* log_omega;
    double* gamma;
    double* rho;
  };

  // Fills the partials unless that is null. They are 0 if the result is -inf.
  GEMEL_API double log_marginal(const Partials* partials) const;

  // Draws a state for each step, counting from 1, with a function that draws from weights. False if
  // the observations are impossible.
  GEMEL_API bool draw_states(int* states, const std::function<int(Span<double>)>& draw) const;
};

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/hmm.cpp>
#endif
