#ifndef GEMEL_CPU_HMM_CPP
#define GEMEL_CPU_HMM_CPP
#include <stan/math/cpu/hmm.hpp>

#include <stan/math/cpu/scalars.hpp>

namespace gemel::host {
namespace detail {

inline double narrowed(double x) { return x; }
inline double narrowed(const Wide<double>& x) { return std::exp(std::log(x.part) + x.scale); }

// Runs the filter on doubles, and on Wide numbers if that fails. Then calls take(filter) unless the
// observations are impossible, and returns the log marginal likelihood.
double filter_hmm(const Hmm& hmm, auto take) {
  const Scratch scratch;
  const Panel<double> shifted = arena_panel(panel_of(hmm.log_omega));
  double shifts = 0;
  for (Index n = 0; n < shifted.cols; ++n) {
    double* const column = shifted.at(0, n);
    const double largest = *std::max_element(column, column + shifted.rows);
    if (largest == -inf) {
      return -inf;
    }
    std::for_each_n(column, shifted.rows, [=](double& x) { x -= largest; });
    shifts += largest;
  }
  double* const likelihoods = tape.allocate<double>(shifted.size());
  exp_each(shifted.data, shifted.size(), likelihoods);
  const HmmFilter<double> filter{{likelihoods, shifted.rows, shifted.cols}, panel_of(hmm.gamma)};
  if (filter.run(hmm.rho.data)) {
    take(filter);
    Wide<double> product = 1.0;
    std::for_each_n(filter.evidence, shifted.cols, [&](double x) { product = product * x; });
    return shifts + product.logarithm();
  }
  const WideHmm<double> wide({shifted.data, shifted.rows, shifted.cols}, hmm.gamma, hmm.rho);
  if (wide.is_possible) {
    take(wide.filter);
  }
  return shifts + wide.log_marginal();
}

// The backward algorithm. `later` is the likelihood of the steps after n given each state at n,
// and `onward` that of the steps from n, both relative to their evidence.
template <class W>
void smooth_hmm(const HmmFilter<W>& filter, const Hmm::Partials& partials) {
  const Index states = filter.filtered.rows;
  W* const onward = tape.allocate<W>(states);
  W* const later = tape.allocate<W>(states);
  std::fill_n(later, states, W(1.0));
  for (Index n = filter.filtered.cols - 1; n >= 0; --n) {
    for (Index j = 0; j < states; ++j) {
      partials.log_omega[j + n * states] = narrowed(filter.filtered(j, n) * later[j]);
      onward[j] = later[j] * (filter.likelihoods(j, n) / filter.evidence[n]);
    }
    std::fill_n(later, states, W{});
    for (Index j = 0; n > 0 && j < states; ++j) {
      const W* __restrict const into = filter.transitions.at(0, j);
      const W* __restrict const before = filter.filtered.at(0, n - 1);
      double* __restrict const pulls = partials.gamma + j * states;
      const W weight = onward[j];
      for (Index i = 0; i < states; ++i) {
        later[i] += into[i] * weight;
        pulls[i] += narrowed(before[i] * weight);
      }
    }
  }
  // An infinite partial, at a probability of 0, would turn a zero adjoint into NaN.
  constexpr double most = std::numeric_limits<double>::max();
  for (Index j = 0; j < states && filter.filtered.cols > 0; ++j) {
    partials.rho[j] = std::min(narrowed(onward[j]), most);
  }
  std::for_each_n(partials.gamma, states * states, [=](double& x) { x = std::min(x, most); });
}

}  // namespace detail

GEMEL_API double Hmm::log_marginal(const Partials* partials) const {
  if (partials != nullptr) {
    std::fill_n(partials->log_omega, log_omega.size(), 0.0);
    std::fill_n(partials->gamma, gamma.size(), 0.0);
    std::fill_n(partials->rho, rho.size(), 0.0);
  }
  return detail::filter_hmm(*this, [&](const auto& filter) {
    if (partials != nullptr) {
      detail::smooth_hmm(filter, *partials);
    }
  });
}

GEMEL_API bool Hmm::draw_states(int* states, const std::function<int(Span<double>)>& draw) const {
  const auto backwards = [&]<class W>(const HmmFilter<W>& filter) {
    const Index count = rho.size();
    double* const weights = tape.allocate<double>(count);
    for (Index n = log_omega.cols - 1; n >= 0; --n) {
      const auto joint = [&](Index i) {
        return filter.filtered(i, n) *
               (n + 1 < log_omega.cols ? filter.transitions(i, states[n + 1] - 1) : W(1.0));
      };
      W total{};
      for (Index i = 0; i < count; ++i) {
        total += joint(i);
      }
      for (Index i = 0; i < count; ++i) {
        weights[i] = detail::narrowed(joint(i) / total);
      }
      states[n] = draw({weights, count});
    }
  };
  return detail::filter_hmm(*this, backwards) > -inf;
}

}  // namespace gemel::host
#endif
