// Order statistics. NaN has no place in an order, so all but `rank` reject it.
#pragma once

#include <stan/math/names/matrix/reshape.hpp>

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

namespace gemel {

// The elements in order, on the arena. Those of a var_value must be copied before it is written.
template <Container T>
Span<ScalarOf<T>> sorted_elements(const char* function, const T& x, auto before) {
  using S = ScalarOf<T>;
  stan::math::check_not_nan(function, "Container", x);
  const auto grid = grid_of(x);
  const Index size = grid.layout.size();
  Cells<S> cells{tape.allocate<S>(size), grid.layout.rows};
  put_grid(cells, 0, 0, grid);
  std::sort(cells.data, cells.data + size, before);
  return {cells.data, size};
}

template <Container T>
auto sorted(const char* function, const T& x, auto before) {
  return assemble<rows_like<T>, cols_like<T>, T>(x.size(), 1, [&](auto& cells) {
    put_grid(cells, 0, 0, grid_of(sorted_elements(function, x, before)));
  });
}

// Equal elements keep their order.
std::vector<int> sorted_indices(const char* function, const Container auto& x, auto before) {
  stan::math::check_not_nan(function, "Container", x);
  const Scratch scratch;
  const auto value = value_reader(x);
  std::vector<int> order(x.size());
  std::iota(order.begin(), order.end(), 1);
  std::sort(order.begin(), order.end(), [&](int a, int b) {
    return value(a - 1) == value(b - 1) ? a < b : before(value(a - 1), value(b - 1));
  });
  return order;
}

// Linear interpolation between order statistics: type 7 of Hyndman and Fan (1996).
template <class S, Real P>
Common<S, P> quantile_of_sorted(Span<S> sample, const P& p) {
  const Index last = sample.size() - 1;
  const auto place = p * static_cast<double>(last);
  const auto below = static_cast<Index>(plain_value(place));
  const auto part = place - static_cast<double>(below);
  if (below == last || (part == 0 && !Active<P>)) {
    return 1.0 * sample[below];
  }
  return (1 - part) * sample[below] + part * sample[below + 1];
}

}  // namespace gemel

namespace stan::math {

auto sort_asc(const gemel::Container auto& x) {
  return gemel::sorted("sort_asc", x, std::less<>());
}

auto sort_desc(const gemel::Container auto& x) {
  return gemel::sorted("sort_desc", x, std::greater<>());
}

std::vector<int> sort_indices_asc(const gemel::Container auto& x) {
  return gemel::sorted_indices("sort_indices_asc", x, std::less<>());
}

std::vector<int> sort_indices_desc(const gemel::Container auto& x) {
  return gemel::sorted_indices("sort_indices_desc", x, std::greater<>());
}

// The number of elements less than element s.
int rank(const gemel::Container auto& x, int s) {
  const gemel::Index size = x.size();
  if (s < 1 || s > size) {
    gemel::refuse_index("rank", "element", size, s);
  }
  const gemel::Scratch scratch;
  const auto value = gemel::value_reader(x);
  int smaller = 0;
  for (gemel::Index i = 0; i < size; ++i) {
    smaller += value(i) < value(s - 1) ? 1 : 0;
  }
  return smaller;
}

template <gemel::Container T, gemel::Container P>
std::vector<gemel::ResultScalar<T, P>> quantile(const T& x, const P& p) {
  gemel::check_rule("quantile", "Probability", gemel::probability, p);
  const gemel::Scratch scratch;
  const auto sample = gemel::sorted_elements("quantile", x, std::less<>());
  const auto probabilities = gemel::grid_of(p);
  std::vector<gemel::ResultScalar<T, P>> result(x.size() == 0 ? 0 : p.size());
  for (std::size_t i = 0; i < result.size(); ++i) {
    result[i] = gemel::quantile_of_sorted(sample, probabilities[i]);
  }
  return result;
}

auto quantile(const gemel::Container auto& x, const gemel::Real auto& p) {
  gemel::check_not_empty("quantile", x);
  gemel::check_rule("quantile", "Probability", gemel::probability, p);
  const gemel::Scratch scratch;
  return gemel::quantile_of_sorted(gemel::sorted_elements("quantile", x, std::less<>()), p);
}

}  // namespace stan::math
