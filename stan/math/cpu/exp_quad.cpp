#ifndef GEMEL_CPU_EXP_QUAD_CPP
#define GEMEL_CPU_EXP_QUAD_CPP
#include <stan/math/cpu/exp_quad.hpp>

#include <stan/math/lanes/host_primitives.hpp>

#include <algorithm>
#include <limits>

namespace gemel::host {
namespace detail {

// Finite even for a subnormal scale, so that a point stays at distance 0 from itself.
inline double inverse_scale(double scale) {
  return std::min(1 / scale, std::numeric_limits<double>::max());
}

}  // namespace detail

GEMEL_API void ExpQuad::fill(double* covariance) const {
  const Scratch scratch;
  const Panel<double> k{covariance, x.rows, y.rows};
  const ConstPanel left = panel_of(x);
  const ConstPanel right = panel_of(y);
  double* const inverse = tape.allocate<double>(x.cols);
  std::transform(scales.data, scales.data + x.cols, inverse, detail::inverse_scale);
  const auto entry = [&](Index j, auto load) {
    const auto gap = [&](Index d) { return (load(d) - right(j, d)) * inverse[d]; };
    return exp_quad_entry(magnitude[0], x.cols, gap, [](auto z) { return exp(z); });
  };
  const bool symmetric = x.data == y.data && x.rows == y.rows;
  for (Index j = 0; j < k.cols; ++j) {
    for (Index i = symmetric ? j : 0; i < k.rows;) {
      if (k.rows < Pack::width) {
        k(i, j) = entry(j, [&](Index d) { return left(i, d); });
        ++i;
      } else {
        i = std::min(i, k.rows - Pack::width);  // the last pack overlaps the one before
        entry(j, [&](Index d) { return Pack::load(&left(i, d)); }).store(&k(i, j));
        i += Pack::width;
      }
    }
  }
  constexpr Index strip = 8;
  for (Index first = 0; symmetric && first < k.rows; first += strip) {
    for (Index j = first + 1; j < k.cols; ++j) {
      for (Index i = first; i < std::min(j, first + strip); ++i) {
        k(i, j) = k(j, i);
      }
    }
  }
}

GEMEL_API void ExpQuad::pull_back(const double* covariance, const double* adjoint) const {
  using Column = Eigen::Map<const Eigen::ArrayXd>;
  const Scratch scratch;
  const Index rows = x.rows;
  Eigen::Map<Eigen::ArrayXd> weights(tape.allocate<double>(rows), rows);
  Eigen::Map<Eigen::ArrayXd> pulls(tape.allocate<double>(rows), rows);
  double* const adjoints = tape.adjoints();
  double total = 0;
  for (Index j = 0; j < y.rows; ++j) {
    weights = Column(covariance + j * rows, rows) * Column(adjoint + j * rows, rows);
    total += weights.sum();
    for (Index d = 0; d < x.cols; ++d) {
      const double inverse = detail::inverse_scale(scales[d]);
      const auto gaps = (Column(x.data + d * rows, rows) - y[j + d * y.rows]) * inverse;
      if (scales.slots) {
        adjoints[(*scales.slots)[d]] += (weights * gaps * gaps).sum() * inverse;
      }
      if (x.slots || y.slots) {
        pulls = weights * gaps * inverse;
      }
      for (Index i = 0; x.slots && i < rows; ++i) {
        adjoints[(*x.slots)[i + d * rows]] -= pulls[i];
      }
      if (y.slots) {
        adjoints[(*y.slots)[j + d * y.rows]] += pulls.sum();
      }
    }
  }
  if (magnitude.slots) {
    adjoints[(*magnitude.slots)[0]] += 2 * total / magnitude[0];
  }
}

}  // namespace gemel::host
#endif
