#ifndef GEMEL_SOLVERS_CURVATURE_CPP
#define GEMEL_SOLVERS_CURVATURE_CPP
#include <stan/math/solvers/curvature.hpp>

#include <stan/math/formulas/constants.hpp>

#include <algorithm>
#include <stdexcept>

namespace gemel {
namespace detail {

inline Span<double> plus_identity(host::Panel<double> a) {
  for (Index i = 0; i < a.rows; ++i) {
    a(i, i) += 1;
  }
  return {a.data, a.rows, a.cols};
}

// Of the identity plus the symmetric matrix whose lower triangle is in a.
inline std::optional<host::Factors> shifted_cholesky(host::Panel<double> a) try {
  host::mirror_lower(a);
  return host::Factors::of("", host::MatrixForm::positive_definite, plus_identity(a));
} catch (const std::domain_error&) {
  return std::nullopt;
}

}  // namespace detail

GEMEL_API host::Panel<double> BlockDiagonal::times(host::ConstPanel x, bool transposed) const {
  if (block_size() == 1) {
    const host::Panel<double> product = host::arena_panel(x);
    for (Index j = 0; j < x.cols; ++j) {
      std::transform(blocks.data, blocks.data + x.rows, product.at(0, j), product.at(0, j),
                     std::multiplies());
    }
    return product;
  }
  const host::Panel<double> product = host::arena_zeros(x.rows, x.cols);
  for (Index i = 0; i < x.rows; i += block_size()) {
    host::add_panel_product(product.block(i, 0, block_size(), x.cols), 1,
                            transposed ? block_at(i).transposed() : block_at(i),
                            x.block(i, 0, block_size(), x.cols));
  }
  return product;
}

GEMEL_API bool semidefinite_root(host::ConstPanel a, host::Panel<double> root) {
  const Scratch scratch;
  const Index size = a.rows;
  // The share of each variance that the columns so far leave unexplained.
  double* const share = tape.allocate<double>(size);
  auto* const is_open = tape.allocate<bool>(size);
  for (Index i = 0; i < size; ++i) {
    share[i] = a(i, i) > 0 ? 1 : 0;
    is_open[i] = true;
  }
  Index rank = 0;
  for (; rank < size; ++rank) {
    const Index pivot = std::max_element(share, share + size) - share;
    if (share[pivot] <= static_cast<double>(size) * epsilon) {
      break;
    }
    const host::Panel<double> column = root.block(0, rank, size, 1);
    host::copy_panel(a.block(0, pivot, size, 1), column);
    host::add_panel_product(column, -1, root.block(0, 0, size, rank),
                            root.block(pivot, 0, 1, rank).transposed());
    const double scale = std::sqrt(share[pivot] * a(pivot, pivot));
    for (Index i = 0; i < size; ++i) {
      column(i, 0) = is_open[i] ? column(i, 0) / scale : 0;
      share[i] -= a(i, i) > 0 ? column(i, 0) * column(i, 0) / a(i, i) : 0;
    }
    share[pivot] = 0;
    is_open[pivot] = false;
  }
  for (Index j = 0; j < size; ++j) {
    for (Index i = j; is_open[j] && i < size; ++i) {
      double rest = is_open[i] ? a(i, j) : 0;
      for (Index k = 0; is_open[i] && k < rank; ++k) {
        rest -= root(i, k) * root(j, k);
      }
      if (!(std::abs(rest) <= 1e-8 * std::sqrt(a(i, i) * a(j, j)))) {
        return false;
      }
    }
  }
  return true;
}

GEMEL_API std::optional<Curvature> Curvature::by_root_of_w(host::ConstPanel k, BlockDiagonal w) {
  const BlockDiagonal root{host::arena_zeros(k.rows, w.block_size())};
  for (Index i = 0; i < k.rows; i += w.block_size()) {
    if (!semidefinite_root(w.block_at(i), root.block_at(i))) {
      return std::nullopt;
    }
  }
  const host::Panel<double> right = root.times(k, true);
  const auto factors = detail::shifted_cholesky(root.times(right.transposed(), true));
  if (!factors) {
    return std::nullopt;
  }
  Curvature curvature(Root::of_w, k, w, *factors);
  curvature.w_root_ = root;
  curvature.right_ = right;
  return curvature;
}

GEMEL_API std::optional<Curvature> Curvature::by_root_of_k(host::ConstPanel k, BlockDiagonal w,
                                                           host::ConstPanel k_root) {
  const host::Panel<double> inner = host::arena_zeros(k.rows, k.rows);
  const host::Panel<double> right = host::arena_panel(k_root.transposed());
  host::add_lower_product(inner, 1, right, w.times(k_root));
  const auto factors = detail::shifted_cholesky(inner);
  if (!factors) {
    return std::nullopt;
  }
  Curvature curvature(Root::of_k, k, w, *factors);
  curvature.right_ = right;
  return curvature;
}

GEMEL_API std::optional<Curvature> Curvature::by_elimination(host::ConstPanel k, BlockDiagonal w) {
  const auto factors =
      host::Factors::of("", host::MatrixForm::general, detail::plus_identity(w.times(k)));
  if (std::signbit(factors.determinant()) || !std::isfinite(factors.log_determinant())) {
    return std::nullopt;
  }
  return Curvature(Root::none, k, w, factors);
}

// Woodbury's identity.
GEMEL_API void Curvature::solve(host::Panel<double> b) const {
  if (root_ == Root::none) {
    factors_.solve(b, false);
    return;
  }
  const Scratch scratch;
  host::Panel<double> inner = host::arena_zeros(b.rows, b.cols);
  host::add_panel_product(inner, 1, right_, b);
  factors_.solve(inner, false);
  if (root_ == Root::of_k) {
    const host::Panel<double> spread = host::arena_zeros(b.rows, b.cols);
    host::add_panel_product(spread.transposed(), 1, inner.transposed(), right_);
    inner = spread;
  }
  const host::Panel<double> correction = (root_ == Root::of_k ? w_ : w_root_).times(inner);
  std::transform(b.data, b.data + b.size(), correction.data, b.data, std::minus());
}

GEMEL_API host::Panel<double> Curvature::marginal_precision() const {
  if (root_ == Root::of_w) {
    return w_root_.times(w_root_.times(factors_.transposed_inverse()).transposed());
  }
  const host::Panel<double> precision =
      w_.times(host::panel_of(detail::plus_identity(host::arena_zeros(k_.rows, k_.rows))));
  solve(precision);
  return precision;
}

GEMEL_API BlockDiagonal Curvature::covariance(Index block_size) const {
  const Index size = k_.rows;
  const BlockDiagonal result{host::arena_zeros(size, block_size)};
  const Scratch scratch;
  const host::Panel<double> solved = host::arena_panel(root_ == Root::none ? k_ : right_);
  if (root_ == Root::none) {
    factors_.solve(solved, true);
  } else {
    host::solve_triangular({factors_.triangles}, solved);
  }
  // It is solved itself, or K - solved' solved, or solved' solved.
  for (Index i = 0; i < size; i += block_size) {
    if (root_ != Root::of_k) {
      const host::ConstPanel whole = root_ == Root::none ? host::ConstPanel(solved) : k_;
      host::copy_panel(whole.block(i, i, block_size, block_size), result.block_at(i));
    }
    if (root_ != Root::none) {
      const host::ConstPanel columns = solved.block(0, i, size, block_size);
      host::add_panel_product(result.block_at(i), root_ == Root::of_w ? -1 : 1,
                              columns.transposed(), columns);
    }
  }
  return result;
}

}  // namespace gemel
#endif
