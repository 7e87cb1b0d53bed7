// The linear part of a generalised linear model on the CPU, compiled once.
#pragma once

#include <stan/math/cpu/panel.hpp>

namespace gemel::host {

// Walks down alpha + x beta in tiles of rows. A tile stays in the cache from its predictors to its
// share of the gradient, so x is read from memory once:
//
//   while (tiles.next()) { /* turn tiles.predictors into tiles.slopes */ }
//   tiles.link_to(total);
class GlmTiles {
 public:
  // Each row has `class_count` predictors, and beta a column for each. There is an intercept for
  // each class or, with one class, for each row.
  GEMEL_API GlmTiles(const DenseOperand& x, const DenseOperand& alpha, const DenseOperand& beta,
                     Index class_count);

  // Takes in the slopes of this tile, and moves to the next if there is one.
  GEMEL_API bool next();

  GEMEL_API void link_to(const var& total) const;
  void link_to(double) const {}

  const Index classes;
  const Index height;  // from one class to the next in the tile: a multiple of a pack's width
  double* const predictors;
  double* const slopes;  // the partials for the predictors
  Index first = 0;
  Index count = 0;

 private:
  GEMEL_API void predict();
  GEMEL_API void pull_back();
  Index prefetch_distance(Index c) const {
    return c == 0 && first + 2 * height <= x_.rows ? height : 0;
  }

  DenseOperand x_;
  DenseOperand alpha_;
  DenseOperand beta_;
  bool alpha_by_row_;
  double* d_x_;
  double* d_alpha_;  // a number for each row, or a pack of sums for each class
  double* d_beta_;   // a pack of sums for each weight
};

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/glm_tiles.cpp>
#endif
