// Lengths and distances. Where a root has no derivative, at 0, its gradient is taken to be 0.
#pragma once

#include <stan/math/names/matrix/reductions.hpp>

#include <algorithm>
#include <cmath>

namespace gemel {

// The Euclidean length of x. If taped, x becomes its gradient, and otherwise it may be changed.
template <bool taped, class S>
S euclidean_length(S* x, Index size) {
  S squares = dot_of(x, x, size);
  double unit = 1;
  if (!(plain_value(squares) > 1e-280 && plain_value(squares) < 1e280)) [[unlikely]] {
    double largest = 0;
    for (Index i = 0; i < size; ++i) {
      largest = std::max(largest, std::abs(plain_value(x[i])));
    }
    if (largest == 0) {
      return squares;
    }
    if (largest < inf) {
      unit = largest;
      std::transform(x, x + size, x, [&](const S& element) { return element / unit; });
      squares = dot_of(x, x, size);
    }
  }
  const S length = stan::math::sqrt(squares);
  if constexpr (taped) {
    std::transform(x, x + size, x, [scale = 1 / length](double v) { return v * scale; });
  }
  return length * unit;
}

struct EuclideanNorm {
  template <bool taped, class S>
  static S of(Span<S> x, S* work) {
    std::copy_n(x.data, x.size(), work);
    return euclidean_length<taped>(work, x.size());
  }
};

struct StandardDeviation {
  template <bool taped, class S>
  static S of(Span<S> x, S* work) {
    const auto count = static_cast<double>(x.size());
    const S mean = total_of(x.data, x.size()) / count;
    const double scale = 1 / std::sqrt(std::max(count - 1, 1.0));
    std::transform(x.data, x.data + x.size(), work, [&](const S& v) { return v - mean; });
    const S length = euclidean_length<taped>(work, x.size());
    if constexpr (taped) {
      std::transform(work, work + x.size(), work, [scale](double v) { return v * scale; });
    }
    return length * scale;
  }
};

}  // namespace gemel

namespace stan::math {

auto norm1(const gemel::Container auto& x) { return gemel::sum_of<gemel::Abs>("norm1", x); }

auto norm2(const gemel::Container auto& x) {
  return gemel::reduce_container<gemel::EuclideanNorm>(x);
}

auto sd(const gemel::Container auto& x) {
  gemel::check_not_empty("sd", x);
  return gemel::reduce_container<gemel::StandardDeviation>(x);
}

auto squared_distance(const gemel::Flat auto& x, const gemel::Flat auto& y) {
  return gemel::sum_of<gemel::SquaredDifference>("squared_distance", x, y);
}

template <gemel::Vector X, gemel::Vector Y>
auto distance(const X& x, const Y& y) {
  check_size_match("distance", "First vector", x.size(), "second vector", y.size());
  if constexpr (gemel::Active<X> || gemel::Active<Y>) {
    return norm2(subtract(x, y));
  } else {
    const gemel::Scratch scratch;
    double* const gaps = gemel::tape.allocate<double>(x.size());
    const double* const from = gemel::span_of(x).data;
    std::transform(from, from + x.size(), gemel::span_of(y).data, gaps, std::minus<>());
    return gemel::euclidean_length<false>(gaps, x.size());
  }
}

}  // namespace stan::math
