// Reductions of a container to a scalar.
#pragma once

#include <stan/math/formulas/functions/log_exp.hpp>
#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/functions/power.hpp>
#include <stan/math/names/matrix/structure_checks.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <vector>

namespace gemel {

void check_not_empty(const char* function, const Container auto& x) {
  if (x.size() == 0) {
    refuse_argument(function, "Container", "is empty, but must have an element!");
  }
}

// The largest value: -inf if there is none, and NaN if any is.
template <Container T>
double largest_value(const T& x) {
  const Scratch scratch;
  const auto value = value_reader(x);
  double largest = -inf;
  for (Index i = 0, size = size_of(x); i < size; ++i) {
    largest = value(i) > largest || std::isnan(value(i)) ? value(i) : largest;
  }
  return largest;
}

// exp(x - shift).
struct ShiftedExp {
  template <Use>
  static auto joint(auto x, auto shift) {
    const auto f = exp(x - shift);
    return bundle(f, f, -f);
  }
};

struct SquaredDifference {
  template <Use>
  static auto joint(auto x, auto y) {
    const auto gap = x - y;
    return bundle(gap * gap, 2 * gap, -2 * gap);
  }
};

// The sum of the function F over the elements.
template <class F, Reals... Args>
GEMEL_INLINE auto sum_of(const char* function, const Args&... args) {
  return sum_elements<FunctionElement<F, sizeof...(Args)>>(function, args...);
}

}  // namespace gemel

namespace stan::math {

template <gemel::Reals T>
auto sum(const T& x) {
  using Result = gemel::ResultScalar<T>;
  if constexpr (gemel::Real<T>) {
    return x;
  } else if constexpr (gemel::Array<T> && gemel::Integer<gemel::ScalarOf<T>>) {
    std::int64_t total = 0;
    for (const auto& element : x) {
      total += sum(element);
    }
    if (!std::in_range<int>(total)) {
      gemel::reject_value("sum", "Sum", {}, static_cast<double>(total), "within the range of int");
    }
    return static_cast<int>(total);
  } else if constexpr (gemel::Var<Result> && gemel::Flat<T> && !gemel::OnDevice<T>) {
    const gemel::VarSpan span = gemel::span_of(x);
    const var total = gemel::host::add_up(span.data, span.size());
    gemel::link(span.slots, {}, gemel::Slots::only(total.slot()), span.size());
    return total;
  } else {
    return gemel::sum_of<gemel::Identity>("sum", x);
  }
}

auto mean(const gemel::Container auto& x) {
  gemel::check_not_empty("mean", x);
  return gemel::sum_of<gemel::Identity>("mean", x) / static_cast<double>(x.size());
}

auto variance(const gemel::Container auto& x) {
  gemel::check_not_empty("variance", x);
  return gemel::sum_of<gemel::SquaredDifference>("variance", x, mean(x)) /
         std::max(static_cast<double>(x.size()) - 1, 1.0);
}

template <gemel::Container T>
gemel::ResultScalar<T> log_sum_exp(const T& x) {
  const double largest = gemel::largest_value(x);
  if (!std::isfinite(largest)) {
    return largest;
  }
  return largest + log(gemel::sum_of<gemel::ShiftedExp>("log_sum_exp", x, largest));
}

// Linear interpolation between order statistics: type 7 of Hyndman and Fan (1996).
std::vector<double> quantile(const gemel::Container auto& x, const gemel::Container auto& p) {
  check_not_nan("quantile", "Sample", x);
  gemel::check_rule("quantile", "Probability", gemel::probability, p);
  if (x.size() == 0) {
    return {};
  }
  const gemel::Scratch scratch;
  const auto values = gemel::plain_span(x);
  std::vector<double> sorted(values.data, values.data + values.size());
  std::sort(sorted.begin(), sorted.end());
  const auto probabilities = gemel::plain_span(p);
  std::vector<double> result(probabilities.size());
  for (std::size_t i = 0; i < result.size(); ++i) {
    const double place = probabilities.data[i] * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    const double part = place - static_cast<double>(below);
    result[i] = part == 0 ? sorted[below] : (1 - part) * sorted[below] + part * sorted[below + 1];
  }
  return result;
}

double quantile(const gemel::Container auto& x, gemel::Arithmetic auto p) {
  gemel::check_not_empty("quantile", x);
  return quantile(x, std::vector<double>{static_cast<double>(p)}).front();
}

}  // namespace stan::math
