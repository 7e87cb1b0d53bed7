// log_sum_exp and the functions that normalise by it.
//
// Each is written about the largest element, and sums the other terms apart from its 1, so that a
// logarithm near 0 keeps its relative accuracy.
#pragma once

#include <stan/math/formulas/functions/log_exp.hpp>
#include <stan/math/names/matrix/reductions.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace gemel {

// terms[i] = exp(x[i] - x[top]), except at `top`, where it is 1. Returns the sum of the others.
template <class S>
S exps_below_top(Span<S> x, Index top, S* terms) {
  constexpr Index least_for_packs = std::max<Index>(Pack::width, 5);
  const Index size = x.size();
  const S largest = x[top];
  S rest = std::isnan(plain_value(largest)) ? nan : 0.0;
  if (Forward<S> || size < least_for_packs) {
    // Skipping `top` by arithmetic spares a branch that cannot be predicted.
    for (Index k = 1; k < size; ++k) {
      const Index i = k - Index{k <= top};
      terms[i] = stan::math::exp(x[i] - largest);
      rest += terms[i];
    }
  } else if constexpr (!Forward<S>) {
    for (Index done = 0; done < size; done += Pack::width) {
      const Index i = std::min(done, size - Pack::width);
      host::exp(Pack::load(x.data + i) - largest).store(terms + i);
    }
    rest += total_of(terms, top) + total_of(terms + top + 1, size - top - 1);
  }
  terms[top] = 1.0;
  return rest;
}

template <class S>
S log1p_of_rest(const S& rest) {
  if constexpr (Forward<S>) {
    return stan::math::log1p(rest);
  } else {
    return log1p_unit(rest);
  }
}

template <class S>
void normalise_terms(S* terms, Index size, const S& rest) {
  const S scale = 1 / (1 + rest);
  std::transform(terms, terms + size, terms, [scale](const S& term) { return term * scale; });
}

struct LogSumExpOfAll {
  template <bool taped, class S>
  static S of(Span<S> x, S* work) {
    if (x.size() == 0) {
      return -inf;
    }
    const Index top = index_of_best(x, std::greater<>());
    if (std::isinf(plain_value(x[top]))) [[unlikely]] {
      return at_infinity(x, x[top], work);
    }
    const S rest = exps_below_top(x, top, work);
    if constexpr (taped) {
      normalise_terms(work, x.size(), rest);
    }
    return x[top] + log1p_of_rest(rest);
  }

  // The infinite elements share the derivative, so that an impossible state spreads no NaN.
  template <class S>
  static S at_infinity(Span<S> x, const S& largest, S* partials) {
    const auto ties = static_cast<double>(std::count(x.data, x.data + x.size(), largest));
    S result = 0.0;
    for (Index i = 0; i < x.size(); ++i) {
      partials[i] = x[i] == largest ? 1 / ties : 0.0;
      if (x[i] == largest) {
        result += x[i] / ties;
      }
    }
    return result;
  }
};

struct SoftmaxOperation {
  template <class S>
  static void values(S* y, Span<S> x) {
    if (x.size() > 0) {
      normalise_terms(y, x.size(), exps_below_top(x, index_of_best(x, std::greater<>()), y));
    }
  }

  static void pull_back(const Adjoined& y, const Adjoined& x) {
    const double mean = dot_of(y.adjoint, y.data, y.size());
    for (Index i = 0; i < y.size(); ++i) {
      x.adjoint[i] += y[i] * (y.adjoint[i] - mean);
    }
  }
};

struct LogSoftmaxOperation {
  template <class S>
  static void values(S* y, Span<S> x) {
    if (x.size() > 0) {
      const Index top = index_of_best(x, std::greater<>());
      const S log_total = log1p_of_rest(exps_below_top(x, top, y));
      std::transform(x.data, x.data + x.size(), y,
                     [log_total, largest = x[top]](const S& v) { return v - largest - log_total; });
      y[top] = -log_total;
    }
  }

  static void pull_back(const Adjoined& y, const Adjoined& x) {
    double* const shares = tape.allocate<double>(y.size());
    SoftmaxOperation::values(shares, x);
    const double total = total_of(y.adjoint, y.size());
    for (Index i = 0; i < y.size(); ++i) {
      x.adjoint[i] += y.adjoint[i] - shares[i] * total;
    }
  }
};

}  // namespace gemel

namespace stan::math {

template <gemel::Container T>
auto log_sum_exp(const T& x) {
  if constexpr (gemel::Array<T> && gemel::Var<gemel::ScalarOf<T>>) {
    if (x.size() == 2) {
      return gemel::elementwise<gemel::LogSumExp>("log_sum_exp", x[0], x[1]);
    }
  }
  return gemel::reduce_container<gemel::LogSumExpOfAll>(x);
}

auto softmax(const gemel::Vector auto& x) {
  return gemel::apply_along(gemel::SoftmaxOperation{}, x);
}

auto log_softmax(const gemel::Vector auto& x) {
  return gemel::apply_along(gemel::LogSoftmaxOperation{}, x);
}

}  // namespace stan::math
