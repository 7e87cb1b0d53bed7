#ifndef GEMEL_CPU_COVARIANCE_CPP
#define GEMEL_CPU_COVARIANCE_CPP
#include <stan/math/cpu/covariance.hpp>

#include <stan/math/cpu/dense.hpp>

#include <algorithm>
#include <limits>

namespace gemel::host {
namespace detail {

// Visits the pairs of points in runs: all of them, or if x is y those below the diagonal. A run
// takes as many columns as fit, so that a small matrix fills whole packs too.
class PointPairs {
  ConstPanel x_;
  ConstPanel y_;

  Index length_of(Index j) const { return symmetric ? x_.rows - j - 1 : x_.rows; }

 public:
  explicit PointPairs(const StationaryCovariance& c)
      : x_(panel_of(c.x)),
        y_(panel_of(c.y)),
        symmetric(c.x.data == c.y.data && c.x.rows == c.y.rows),
        capacity(std::max(c.x.rows, Index{256})),
        inverses(tape.allocate<double>(c.x.cols)),
        squares(new_run()) {
    // Finite even for a subnormal scale, so that a point stays at distance 0 from itself.
    std::transform(c.scales.data, c.scales.data + c.x.cols, inverses, [](double scale) {
      return std::min(1 / scale, std::numeric_limits<double>::max());
    });
  }

  double* new_run() const { return tape.allocate<double>(capacity + Pack::width); }

  // The differences along dimension d, in scales, between x from row `first` on and point j of y.
  auto gaps(Index first, Index j, Index d) const {
    return [from = x_.at(first, d), to = y_(j, d), inverse = inverses[d]](Index i) {
      return (from[i] - to) * inverse;
    };
  }

  // Fills `squares` for each run, and calls take(count, columns). Then columns(visit) calls
  // visit(j, first, length, at) for rows from `first` of each column j, which start at `at`.
  void for_each_run(auto take) const {
    for (Index begin = 0, end = 0; begin < y_.rows; begin = end) {
      Index count = 0;
      for (; end < y_.rows && count + length_of(end) <= capacity; ++end) {
        count += length_of(end);
      }
      const auto columns = [&](auto visit) {
        for (Index j = begin, at = 0; j < end; at += length_of(j++)) {
          visit(j, x_.rows - length_of(j), length_of(j), at);
        }
      };
      std::fill_n(squares, count + Pack::width, 0.0);
      columns([&](Index j, Index first, Index length, Index at) {
        for (Index d = 0; d < x_.cols; ++d) {
          const auto gap = gaps(first, j, d);
          for (Index i = 0; i < length; ++i) {
            squares[at + i] += gap(i) * gap(i);
          }
        }
      });
      take(count, columns);
    }
  }

  const bool symmetric;
  const Index capacity;
  double* const inverses;
  double* const squares;
};

}  // namespace detail

GEMEL_API void StationaryCovariance::fill(double* covariance) const {
  const Scratch scratch;
  const Panel<double> k{covariance, x.rows, y.rows};
  const detail::PointPairs pairs(*this);
  const double variance = magnitude[0] * magnitude[0];
  pairs.for_each_run([&](Index count, auto columns) {
    kernel.correlate(pairs.squares, count, shape[0]);
    columns([&](Index j, Index first, Index length, Index at) {
      std::transform(pairs.squares + at, pairs.squares + at + length, k.at(first, j),
                     [=](double correlation) { return variance * correlation; });
    });
  });
  if (pairs.symmetric) {
    for (Index j = 0; j < k.cols; ++j) {
      k(j, j) = variance;
    }
    mirror_lower(k);
  }
}

GEMEL_API void StationaryCovariance::pull_back(const double* covariance,
                                               const double* adjoint) const {
  const Scratch scratch;
  const ConstPanel k{covariance, x.rows, y.rows};
  const ConstPanel upstream{adjoint, x.rows, y.rows};
  const detail::PointPairs pairs(*this);
  double* const weights = pairs.new_run();
  double* const pulls = pairs.new_run();
  double* const adjoints = tape.adjoints();
  double total = 0;
  for (Index j = 0; pairs.symmetric && j < k.cols; ++j) {
    total += k(j, j) * upstream(j, j);
  }
  pairs.for_each_run([&](Index count, auto columns) {
    columns([&](Index j, Index first, Index length, Index at) {
      for (Index i = first; i < first + length; ++i) {
        weights[at + i - first] =
            k(i, j) * (pairs.symmetric ? upstream(i, j) + upstream(j, i) : upstream(i, j));
      }
    });
    std::fill_n(weights + count, Pack::width, 0.0);
    total += add_up(weights, count);
    const double by_shape = kernel.differentiate(weights, pairs.squares, count, shape[0]);
    if (shape.slots) {
      adjoints[(*shape.slots)[0]] += by_shape;
    }
    for (Index d = 0; d < x.cols; ++d) {
      const double factor = 2 * pairs.inverses[d];
      columns([&](Index j, Index first, Index length, Index at) {
        const auto gap = pairs.gaps(first, j, d);
        for (Index i = 0; i < length; ++i) {
          pairs.squares[at + i] = gap(i);
          pulls[at + i] = weights[at + i] * gap(i);
        }
        for (Index i = 0; x.slots && i < length; ++i) {
          adjoints[(*x.slots)[first + i + d * x.rows]] += factor * pulls[at + i];
        }
        if (y.slots) {
          adjoints[(*y.slots)[j + d * y.rows]] -= factor * add_up(pulls + at, length);
        }
      });
      if (scales.slots) {
        adjoints[(*scales.slots)[d]] -= factor * dot(pulls, pairs.squares, count);
      }
    }
  });
  if (magnitude.slots) {
    adjoints[(*magnitude.slots)[0]] += 2 * total / magnitude[0];
  }
}

}  // namespace gemel::host
#endif
