// A stationary covariance by scalar operations, one pair of points at a time.
#pragma once

#include <stan/math/cpu/map.hpp>
#include <stan/math/formulas/covariance.hpp>

#include <algorithm>
#include <array>

namespace gemel::host {

// The sum of term(d) over the dimensions.
GEMEL_INLINE auto add_dimensions(Index dimensions, auto term) {
  auto total = dimensions > 0 ? term(0) : 0.0;
  for (Index d = 1; d < dimensions; ++d) {
    total += term(d);
  }
  return total;
}

template <class Kernel, class X, class Y, class Scale>
void fill_forward(const char* function, auto& k, Span<X> x, Span<Y> y, const auto& sigma,
                  Span<Scale> scales, const auto& shape) {
  const auto variance = peel<0>(sigma) * peel<0>(sigma);
  for (Index j = 0; j < y.rows; ++j) {
    for (Index i = 0; i < x.rows; ++i) {
      const auto squared = add_dimensions(x.cols, [&](Index d) {
        const auto gap = (x[i + d * x.rows] - y[j + d * y.rows]) / scales[d];
        return gap * gap;
      });
      k.put(i, j, variance * map<FunctionElement<Kernel, 2>>(function, squared, shape));
    }
  }
}

inline constexpr Index most_few_points = 4;

// Whether fill_few_points serves. Outside this range a scalar operation could have an infinite
// partial, which a zero would turn to NaN.
template <class X, class Scale>
bool are_few_points(Span<X> x, Span<Scale> scales) {
  const auto are_moderate = [](auto values) {
    return std::all_of(values.data, values.data + values.size(), [](const auto& value) {
      const double size = std::abs(plain_value(value));
      return size == 0 || (size > 1e-50 && size < 1e50);
    });
  };
  return x.rows <= most_few_points && are_moderate(scales) && are_moderate(x);
}

// The covariance of x with itself, as edges. The pairs go through the kernel in packs.
template <class Kernel, class X, class Scale>
[[gnu::flatten]] void fill_few_points(auto& k, Span<X> x, const auto& sigma, Span<Scale> scales,
                                      const auto& shape) {
  constexpr Index room = 8;
  static_assert(room % Pack::width == 0 && 2 * room >= most_few_points * (most_few_points - 1));
  const auto for_each_pair = [&](auto visit) {
    Index pair = 0;
    for (Index j = 0; j < x.rows; ++j) {
      for (Index i = j + 1; i < x.rows; ++i) {
        visit(pair++, i, j);
      }
    }
    return pair;
  };
  Scale* const weights = tape.allocate<Scale>(x.cols);
  std::transform(scales.data, scales.data + x.cols, weights,
                 [](Scale scale) { return map<FunctionElement<InvSquare, 1>>("", scale); });
  std::array<ResultScalar<X, Scale>, room> squares;
  const Index count = for_each_pair([&](Index pair, Index i, Index j) {
    squares[pair] = add_dimensions(x.cols, [&](Index d) {
      const auto gap = x[i + d * x.rows] - x[j + d * x.rows];
      return gap * gap * weights[d];
    });
  });
  const auto variance = sigma * sigma;
  std::array<double, room> correlations, by_square, by_shape;  // NOLINT(*-isolate-declaration)
  for (Index first = 0; first < count; first += Pack::width) {
    const Pack s = Pack::generate(
        [&](int i) { return first + i < count ? plain_value(squares[first + i]) : 0.0; });
    const Pack correlation = Kernel::value(s, plain_value(shape));
    const auto partials =
        Kernel::partials(plain_value(variance) * correlation, s, plain_value(shape));
    correlation.store(&correlations[first]);
    get<0>(partials).store(&by_square[first]);
    Pack(get<1>(partials)).store(&by_shape[first]);
  }
  for (Index j = 0; j < x.rows; ++j) {
    k.put(j, j, variance);
  }
  for_each_pair([&](Index pair, Index i, Index j) {
    const var covariance =
        scalar_result(bundle(plain_value(variance) * correlations[pair], correlations[pair],
                             by_square[pair], by_shape[pair]),
                      variance, squares[pair], shape);
    k.put(i, j, covariance);
    k.put(j, i, covariance);
  });
}

}  // namespace gemel::host
