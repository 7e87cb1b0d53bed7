// Sums, products, extremes and moments of a container.
#pragma once

#include <stan/math/cpu/operation.hpp>
#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/functions/power.hpp>
#include <stan/math/names/matrix/sizes.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

namespace gemel {

// The sum of the function F over the elements.
template <class F, Reals... Args>
GEMEL_INLINE auto sum_of(const char* function, const Args&... args) {
  return sum_elements<FunctionElement<F, sizeof...(Args)>>(function, args...);
}

template <Container T>
ResultScalar<T> sum_divided(const char* function, const T& x, double divisor) {
  using S = ResultScalar<T>;
  if constexpr (OnDevice<T> || NestedArray<T>) {
    return sum_of<Identity>(function, x) / divisor;
  } else if constexpr (Var<S>) {
    const VarSpan span = span_of(x);
    const var total = total_of(span.data, span.size()) / divisor;
    link(span.slots, {.all = 1 / divisor}, Slots::only(total.slot()), span.size());
    return total;
  } else {
    const Scratch scratch;
    const Span<S> span = span_as<S>(x);
    return total_of(span.data, span.size()) / divisor;
  }
}

// The index of a NaN, or else of the first value that no other beats. There must be a value.
template <class S>
Index index_of_best(Span<S> x, auto beats) {
  Index found = 0;
  double best = plain_value(x[0]);
  for (Index i = 1, size = x.size(); i < size; ++i) {
    const double value = plain_value(x[i]);
    const bool better = beats(value, best) || std::isnan(value);
    found = better ? i : found;
    best = better ? value : best;
  }
  return found;
}

// The element itself, which needs no tape entry. `none` is the result for no reals.
template <Container T>
ScalarOf<T> best_element(const char* function, const T& x, auto beats, double none) {
  if constexpr (Integer<ScalarOf<T>>) {
    check_not_empty(function, x);
  } else if (x.size() == 0) {
    return none;
  }
  const Scratch scratch;
  if constexpr (VarMatrix<T>) {
    return x.coeff(index_of_best(span_of(x), beats));
  } else if constexpr (HoldsVarSpan<T>) {
    return span_of(x).element(index_of_best(span_of(x), beats));
  } else {
    const auto elements = elements_of(x);
    return elements[index_of_best(elements, beats)];
  }
}

// Each partial is the product of the elements on either side, so zeros need no special case.
struct ProductOfAll {
  template <bool taped, class S>
  static S of(Span<S> x, S* work) {
    if constexpr (!taped) {
      return std::reduce(x.data, x.data + x.size(), S(1.0), std::multiplies<>());
    } else {
      S before = 1;
      for (Index i = 0; i < x.size(); ++i) {
        work[i] = std::exchange(before, before * x[i]);
      }
      S after = 1;
      for (Index i = x.size() - 1; i >= 0; --i) {
        work[i] *= std::exchange(after, after * x[i]);
      }
      return before;
    }
  }
};

struct CumulativeSum {
  template <class S>
  static void values(S* y, Span<S> x) {
    std::partial_sum(x.data, x.data + x.size(), y);
  }

  static void pull_back(const Adjoined& y, const Adjoined& x) {
    double later = 0;
    for (Index i = x.size() - 1; i >= 0; --i) {
      later += y.adjoint[i];
      x.adjoint[i] += later;
    }
  }
};

}  // namespace gemel

namespace stan::math {

template <gemel::Reals T>
auto sum(const T& x) {
  if constexpr (gemel::Real<T>) {
    return x;
  } else if constexpr (gemel::Array<T> && gemel::Integer<gemel::ScalarOf<T>>) {
    std::int64_t total = 0;
    for (const auto& element : x) {
      total += sum(element);
    }
    return gemel::checked_int("sum", total);
  } else if constexpr (gemel::OnDevice<T>) {
    return gemel::sum_of<gemel::Identity>("sum", x);
  } else {
    return gemel::sum_divided("sum", x, 1);
  }
}

template <gemel::Container T>
auto cumulative_sum(const T& x) {
  if constexpr (gemel::Integer<gemel::ScalarOf<T>>) {
    T result = x;
    for (std::size_t i = 1; i < x.size(); ++i) {
      result[i] = gemel::checked_int("cumulative_sum", std::int64_t{result[i - 1]} + x[i]);
    }
    return result;
  } else {
    return gemel::apply_along(gemel::CumulativeSum{}, x);
  }
}

template <gemel::Container T>
auto prod(const T& x) {
  if constexpr (gemel::Integer<gemel::ScalarOf<T>>) {
    if (std::find(x.begin(), x.end(), 0) != x.end()) {
      return 0;
    }
    return std::accumulate(x.begin(), x.end(), 1, [](std::int64_t product, int factor) {
      return gemel::checked_int("prod", product * factor);
    });
  } else {
    return gemel::reduce_container<gemel::ProductOfAll>(x);
  }
}

auto max(const gemel::Container auto& x) {
  return gemel::best_element("max", x, std::greater<>(), -gemel::inf);
}

auto min(const gemel::Container auto& x) {
  return gemel::best_element("min", x, std::less<>(), gemel::inf);
}

auto max(gemel::Integer auto x, gemel::Integer auto y) { return x < y ? y : x; }

auto min(gemel::Integer auto x, gemel::Integer auto y) { return y < x ? y : x; }

template <gemel::Container T>
  requires gemel::Flat<T>
auto mean(const T& x) {
  gemel::check_not_empty("mean", x);
  return gemel::sum_divided("mean", x, static_cast<double>(x.size()));
}

template <gemel::Container T>
  requires gemel::Flat<T>
auto variance(const T& x) {
  gemel::check_not_empty("variance", x);
  return gemel::sum_of<gemel::SquaredDifference>("variance", x, mean(x)) /
         std::max(static_cast<double>(x.size()) - 1, 1.0);
}

}  // namespace stan::math
