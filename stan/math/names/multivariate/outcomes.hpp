// Outcomes that name categories, counted from 1.
#pragma once

#include <stan/math/names/multivariate/arguments.hpp>

#include <limits>

namespace gemel {

// stanc sends the integers of transformed data to the device as doubles.
template <class T>
concept Outcomes = Counts<T> || (OnDevice<T> && !Active<T>);

// An argument as the CPU's drivers take it. One from the device becomes an R x C Eigen object.
template <int R = Dynamic, int C = Dynamic, class T>
decltype(auto) host_view(const T& x) {
  if constexpr (OnDevice<T>) {
    return T::Drivers::template on_host<R, C>(x);
  } else {
    return x;
  }
}

// An int, or a span of them.
template <class N>
auto host_outcomes(const char* function, const N& n) {
  if constexpr (Real<N>) {
    return static_cast<int>(n);
  } else if constexpr (std::is_same_v<ScalarOf<N>, int>) {
    return span_of(host_view<Dynamic, 1>(n));
  } else {
    const auto& numbers = host_view<Dynamic, 1>(n);
    constexpr Rule whole{"an integer", [](double x) {
                           return x == std::trunc(x) &&
                                  std::abs(x) <= std::numeric_limits<int>::max();
                         }};
    check_rule(function, "Random variable", whole, numbers);
    int* const outcomes = tape.allocate<int>(numbers.size());
    std::copy_n(numbers.data(), numbers.size(), outcomes);
    return Span<int>{outcomes, size_of(numbers)};
  }
}

inline void check_category(const char* function, Position where, int outcome, Index categories) {
  if (outcome < 1 || outcome > categories) [[unlikely]] {
    reject_value(function, "Random variable", where, outcome, "in the interval [1, {}]",
                 static_cast<double>(categories));
  }
}

inline Span<int> checked_categories(const char* function, int outcome, Index categories) {
  check_category(function, {}, outcome, categories);
  return {tape.make<int>(outcome), 1};
}

inline Span<int> checked_categories(const char* function, Span<int> outcomes, Index categories) {
  int least = 1;
  int most = 0;
  for (Index i = 0; i < outcomes.size(); ++i) {
    least = std::min(least, outcomes[i]);
    most = std::max(most, outcomes[i]);
  }
  for (Index i = 0; (least < 1 || most > categories) && i < outcomes.size(); ++i) {
    check_category(function, {i}, outcomes[i], categories);
  }
  return outcomes;
}

// Whether a GLM's x is a row vector, which stands for every row.
template <class X>
bool is_one_row(const X& x) {
  if constexpr (OnDevice<X>) {
    return x.is_row_vector();
  } else {
    return RowVector<X>;
  }
}

template <class N>
void check_outcomes_of_rows(const char* function, const N& n, const auto& x) {
  if (!Real<N> && !is_one_row(x) && size_of(n) != x.rows()) {
    refuse_sizes(function, "Random variable", size_of(n),
                 "Rows of the matrix of independent variables", x.rows());
  }
}

}  // namespace gemel
