// The transforms of whole vectors, as trees. Each acts on columns. Where `log_jacobian` is not
// null, a transform that does not decline sets it.
#pragma once

#include <stan/math/opencl/twins/combine.hpp>
#include <stan/math/opencl/twins/reductions.hpp>
#include <stan/math/opencl/twins/softmax.hpp>

namespace gemel::opencl {

inline Tree rows_from(const Tree& x, Index first, Index count) {
  return x.block(first, 0, count, x.cols());
}

// x below a row of zeros.
inline Tree lowered(const Tree& x) {
  const Shape shape = x.resized(x.rows() + 1, x.cols());
  return placed(zeros(shape).as_ints(false), layout_of(shape).block(1, 0, x.rows(), x.cols()), x);
}

// The first `fixed` elements, 0 or 1, are not gaps.
inline auto summed_gaps(Index fixed) {
  return [=](const Tree& x, Tree* log_jacobian) {
    const Tree stored = evaluated(x);
    if (log_jacobian != nullptr && x.size() > fixed) {
      *log_jacobian = reduced(rows_from(stored, fixed, x.size() - fixed));
    }
    return scanned(where(row_numbers(x) < static_cast<double>(fixed), stored, exp(stored)));
  };
}

inline auto log_gaps(Index fixed) {
  return [=](const Tree& y) -> Attempt {
    const Tree stored = evaluated(y);
    const Tree gaps = stored - rows_from(lowered(stored), 0, y.size());
    const Tree k = row_numbers(y);
    if (any_of(!where(k == 0.0, gaps >= (fixed == 0 ? 0.0 : -inf), gaps > 0.0))) {
      return {};
    }
    return where(k < static_cast<double>(fixed), stored, log(gaps));
  };
}

// The orthonormal Helmert basis H, for data. With `rotated`, its first row moves to the end.
struct HelmertBasis {
  bool rotated = false;

  static Tree rotation(const Tree& z, Index count) {
    return adjoined(rows_from(z, count, z.rows() - count), rows_from(z, 0, count), true)
        .value_or(z);
  }

  static Tree weighted(const Tree& x) {
    const Tree i = Tree::counting(x, 1, 1, 0);
    return x / sqrt(i * (i + 1.0));
  }

  // H x.
  Tree expand(const Tree& x) const {
    const Tree shares = lowered(weighted(x));
    const Tree later = scanned(shares.reversed()).reversed();
    const Tree z = later - Tree::counting(shares, 1, 1, 0) * shares;
    return rotated ? rotation(z, 1) : z;
  }

  // H' z, which is both the inverse and the adjoint.
  Tree contract(const Tree& z) const {
    const Index count = z.rows() - 1;
    const Tree stored = evaluated(rotated ? rotation(z, count) : z);
    const Tree earlier = scanned(rows_from(stored, 0, count));
    return weighted(earlier - Tree::counting(earlier, 1, 1, 0) * rows_from(stored, 1, count));
  }

  // Either of those, with the other as its adjoint.
  Tree apply(const Tree& x, bool expands) const {
    const Tree stored = evaluated(x);
    const Tree y = expands ? expand(stored.values()) : contract(stored.values());
    if (!x.is_active()) {
      return y;
    }
    return recorded(y, [*this, stored, expands](const Tree& adjoint) {
      pull_back(stored, expands ? contract(adjoint) : expand(adjoint));
    });
  }
};

inline bool columns_sum_to(const Tree& y, double total) {
  const Tree sums = reduced(y.values(), Over::each_column);
  return y.size() > 0 && !any_of(!(abs(sums - total) <= constraint_tolerance));
}

inline Tree zero_sums(const Tree& x) {
  const HelmertBasis basis{.rotated = x.is_matrix()};
  const Tree tall = basis.apply(x, true);
  return x.is_matrix() ? basis.apply(tall.transposed(), true).transposed() : tall;
}

inline Attempt zero_sum_coordinates(const Tree& y) {
  const HelmertBasis basis{.rotated = y.is_matrix()};
  if (!columns_sum_to(y, 0) || (y.is_matrix() && !columns_sum_to(y.transposed(), 0))) {
    return {};
  }
  return basis.apply(y.is_matrix() ? basis.apply(y.transposed(), false).transposed() : y, false);
}

// The CPU's SimplexLines derives the Jacobian.
inline Attempt simplex_columns(const Tree& x, Tree* log_jacobian) {
  const std::optional<Logits> logits = Logits::of(HelmertBasis{}.apply(x, true));
  if (!logits) {
    return {};
  }
  if (log_jacobian != nullptr) {
    const auto length = static_cast<double>(x.rows() + 1);
    *log_jacobian = 0.5 * static_cast<double>(x.cols()) * std::log(length) -
                    length * reduced(logits->log_sum_exp());
  }
  return logits->softmax();
}

inline Attempt simplex_rows(const Tree& x, Tree* log_jacobian) {
  const Attempt y = simplex_columns(x.transposed(), log_jacobian);
  return y ? y->transposed() : y;
}

inline Attempt simplex_column_coordinates(const Tree& y) {
  return columns_sum_to(y, 1) && !any_of(y < 0.0) ? HelmertBasis{}.apply(log(y), false) : Attempt();
}

inline Attempt simplex_row_coordinates(const Tree& y) {
  const Attempt x = simplex_column_coordinates(y.transposed());
  return x ? x->transposed() : x;
}

inline Attempt direction_of(const Tree& x, Tree* log_jacobian) {
  const Attempt squares = ordinary_squares(x);
  if (squares && log_jacobian != nullptr) {
    *log_jacobian = -0.5 * *squares;
  }
  return squares ? x / sqrt(*squares) : Attempt();
}

inline Attempt unit_coordinates(const Tree& y) { return columns_sum_to(y * y, 1) ? y : Attempt(); }

}  // namespace gemel::opencl
