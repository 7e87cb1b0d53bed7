// What the multivariate normal and Student-t share: residuals, and draws around a location.
#pragma once

#include <stan/math/names/matrix/reductions.hpp>
#include <stan/math/names/multivariate/factors.hpp>
#include <stan/math/random/normal.hpp>

#include <algorithm>
#include <functional>
#include <vector>

namespace gemel {

// `count` vectors of this size as the columns of a view. A lone vector fills every column.
template <Vectors T, class Test>
auto side_by_side(const char* function, const char* name, const Rule<Test>& rule, const T& x,
                  Index size, Index count) {
  using S = ScalarOf<T>;
  const auto check_size = [&](const auto& vector) {
    stan::math::check_size_match(function, name, vector.size(), "rows of the matrix parameter",
                                 size);
  };
  S* const all = Array<T> || count != 1 ? tape.allocate<S>(size * count) : nullptr;
  if constexpr (Array<T>) {
    for (Index n = 0; n < count; ++n) {
      check_size(x[n]);
      std::copy_n(scalars_of(x[n]).data, size, all + n * size);
    }
    check_rule(function, name, rule, x);
  } else {
    check_size(x);
    const auto column = column_view(x);
    check_rule(function, name, rule, column);
    if (count == 1) {
      return matrix_view(column);
    }
    for (Index n = 0; n < count; ++n) {
      std::copy(column.begin(), column.end(), all + n * size);
    }
  }
  return matrix_view(Span<S>{all, size, count}.matrix());
}

// y - mu, with a column for each observation.
auto residual_columns(const char* function, const Vectors auto& y, const Vectors auto& mu,
                      Index size) {
  const auto count = static_cast<Index>(vector_count(function, y, mu));
  const auto points = side_by_side(function, "Random variable", not_nan, y, size, count);
  const auto locations = side_by_side(function, "Location parameter", finite, mu, size, count);
  if constexpr (Active<decltype(y)> || Active<decltype(mu)>) {
    return elementwise<Subtract>(function, points, locations);
  } else {  // keeps data off the heap
    double* const gaps = tape.allocate<double>(size * count);
    std::transform(points.data(), points.data() + size * count, locations.data(), gaps,
                   std::minus<>());
    return view_of_span<Dynamic>(Span<double>{gaps, size, count});
  }
}

// mu + scale() L z for standard normal z, once for each location.
template <Vectors Mu>
auto draw_around(const char* function, const Mu& mu, Span<double> l, auto& rng, auto scale) {
  check_rule(function, "Location parameter", finite, mu);
  const auto one = [&](const auto& location) {
    stan::math::check_size_match(function, "Location parameter", location.size(),
                                 "rows of the matrix parameter", l.rows);
    const Scratch scratch;
    double* const z = tape.allocate<double>(l.rows);
    const double factor = scale();
    std::generate_n(z, l.rows, [&] { return factor * NormalGenerator::draw(rng, 0, 1); });
    Eigen::VectorXd point = column_view(plain_span(location));
    host::add_product({l, 0, l.rows}, z, point.data());
    return point;
  };
  if constexpr (Array<Mu>) {
    return map_outer(function, one, mu);
  } else {
    return one(mu);
  }
}

}  // namespace gemel
