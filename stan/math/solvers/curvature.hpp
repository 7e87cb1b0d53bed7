// The curvature inverse(K) + W of a latent Gaussian's log posterior, for a covariance K and a block
// diagonal W. Neither has to be invertible. Results are on the arena.
#pragma once

#include <stan/math/cpu/factors.hpp>
#include <stan/math/solvers/system.hpp>

#include <optional>

namespace gemel {

// A block diagonal matrix, as its square blocks one under another.
struct BlockDiagonal {
  host::Panel<double> blocks;

  Index block_size() const { return blocks.cols; }
  host::Panel<double> block_at(Index first) const {
    return blocks.block(first, 0, block_size(), block_size());
  }

  GEMEL_API host::Panel<double> times(host::ConstPanel x, bool transposed = false) const;
};

// Fills the zeros of `root` so that root root' = a, by Cholesky's method with pivoting. False if a
// is not positive semidefinite.
GEMEL_API bool semidefinite_root(host::ConstPanel a, host::Panel<double> root);

class Curvature {
 public:
  // Stan's solvers 1, 2 and 3. The first gives nothing unless W is positive semidefinite. The
  // others give nothing if they find that the curvature is not positive definite.
  GEMEL_API static std::optional<Curvature> by_root_of_w(host::ConstPanel k, BlockDiagonal w);
  GEMEL_API static std::optional<Curvature> by_root_of_k(host::ConstPanel k, BlockDiagonal w,
                                                         host::ConstPanel k_root);
  GEMEL_API static std::optional<Curvature> by_elimination(host::ConstPanel k, BlockDiagonal w);

  // Of I + W K.
  double log_determinant() const { return factors_.log_determinant(); }

  // b = inverse(I + W K) b.
  GEMEL_API void solve(host::Panel<double> b) const;

  // inverse(K + inverse(W)).
  GEMEL_API host::Panel<double> marginal_precision() const;

  // The diagonal blocks of the curvature's inverse.
  GEMEL_API BlockDiagonal covariance(Index block_size) const;

 private:
  enum class Root { of_w, of_k, none };

  Curvature(Root root, host::ConstPanel k, BlockDiagonal w, const host::Factors& factors)
      : root_(root), k_(k), w_(w), factors_(factors) {}

  // With W = F F', the factors are of I + F' K F. With K = L L', they are of I + L' W L.
  Root root_;
  host::ConstPanel k_;
  BlockDiagonal w_;
  host::Factors factors_;
  BlockDiagonal w_root_{};
  host::ConstPanel right_{};  // F' K, or L'
};

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/solvers/curvature.cpp>
#endif
