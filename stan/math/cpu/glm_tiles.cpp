#ifndef GEMEL_CPU_GLM_TILES_CPP
#define GEMEL_CPU_GLM_TILES_CPP
#include <stan/math/cpu/glm_tiles.hpp>

#include <stan/math/lanes/pack.hpp>

#include <algorithm>

namespace gemel::host {
namespace detail {

// `parts` packs, or single doubles, of consecutive rows: as much of a column as registers hold.
template <class L, Index parts>
struct RowStrip {
  static constexpr Index width = std::is_same_v<L, Pack> ? Pack::width : 1;
  static constexpr Index rows = parts * width;

  static L load(const double* from) {
    if constexpr (width == 1) {
      return *from;
    } else {
      return Pack::load(from);
    }
  }

  static void store(const L& x, double* to) {
    if constexpr (width == 1) {
      *to = x;
    } else {
      x.store(to);
    }
  }

  // Each pass over a tile asks for one half of the next tile, which keeps the memory busy.
  static void prefetch(const double* next, Index half) {
    constexpr Index line = 8;
    for (Index i = 0; i + line <= rows / 2; i += line) {
      __builtin_prefetch(next + half * rows / 2 + i, 0, 2);
    }
  }

  static void add_product(ConstPanel x, Index ahead, const double* weights, double* result) {
    L sums[parts];
    for (Index k = 0; k < parts; ++k) {
      sums[k] = load(result + k * width);
    }
    for (Index j = 0; j < x.cols; ++j) {
      const double* const column = x.data + j * x.strides.col;
      for (Index k = 0; k < parts; ++k) {
        sums[k] = sums[k] + load(column + k * width) * weights[j];
      }
      prefetch(column + ahead, 0);
    }
    for (Index k = 0; k < parts; ++k) {
      store(sums[k], result + k * width);
    }
  }

  static void add_gradient(ConstPanel x, Index ahead, const double* slopes, double* packs) {
    L held[parts];
    for (Index k = 0; k < parts; ++k) {
      held[k] = load(slopes + k * width);
    }
    for (Index j = 0; j < x.cols; ++j) {
      const double* const column = x.data + j * x.strides.col;
      L sums[2] = {load(packs + j * Pack::width), -0.0};
      for (Index k = 0; k < parts; ++k) {
        sums[k % 2] = sums[k % 2] + load(column + k * width) * held[k];
      }
      prefetch(column + ahead, 1);
      store(sums[0] + sums[1], packs + j * Pack::width);
    }
  }

  static void add_total(const double* slopes, double* pack) {
    const L total =
        with_indices<parts>([&](auto... k) { return (load(slopes + k * width) + ...); });
    store(load(pack) + total, pack);
  }
};

// Calls f(strip, its first row) for strips that cover `count` rows, the widest first.
template <class F>
[[gnu::flatten]] void for_row_strips(Index count, F f) {
  Index row = 0;
  const auto take = [&](auto strip) {
    for (; row + strip.rows <= count; row += strip.rows) {
      f(strip, row);
    }
  };
  take(RowStrip<Pack, 8>{});
  take(RowStrip<Pack, 2>{});
  take(RowStrip<Pack, 1>{});
  take(RowStrip<double, 1>{});
}

// With up to 24 columns, this tile and the next fit a first-level cache of 32 KB.
inline Index glm_tile_height(Span<double> x) {
  const Index most = x.cols < 6 ? 256 : x.cols < 12 ? 128 : 64;
  return std::min(most, (x.rows / Pack::width + 1) * Pack::width);
}

inline const double* pack_totals(const double* packs, Index count) {
  double* const totals = tape.allocate<double>(count);
  for (Index k = 0; k < count; ++k) {
    totals[k] = add_elements(Pack::load(packs + k * Pack::width));
  }
  return totals;
}

}  // namespace detail

GEMEL_API GlmTiles::GlmTiles(const DenseOperand& x, const DenseOperand& alpha,
                             const DenseOperand& beta, Index class_count)
    : classes(class_count),
      height(detail::glm_tile_height(x)),
      predictors(arena_zeros(height * classes, 1).data),
      slopes(tape.allocate<double>(height * classes)),
      x_(x),
      alpha_(alpha),
      beta_(beta),
      alpha_by_row_(alpha.size() != classes),
      d_x_(arena_zeros(x.slots ? x.size() : 0, 1).data),
      d_alpha_(alpha_by_row_ ? tape.allocate<double>(alpha.slots ? x.rows : 0)
                             : arena_zeros(classes * Pack::width, 1).data),
      d_beta_(arena_zeros(beta.slots ? beta.size() * Pack::width : 0, 1).data) {}

GEMEL_API bool GlmTiles::next() {
  if (count > 0) {
    pull_back();
  }
  first += count;
  count = std::min(height, x_.rows - first);
  if (count > 0) {
    predict();
  }
  return count > 0;
}

GEMEL_API void GlmTiles::predict() {
  for (Index c = 0; c < classes; ++c) {
    double* const result = predictors + c * height;
    if (alpha_by_row_) {
      std::copy_n(alpha_.data + first, count, result);
    } else {
      std::fill_n(result, count, alpha_[c]);
    }
    detail::for_row_strips(count, [&](auto strip, Index row) {
      strip.add_product(panel_of(x_).block(first + row, 0, strip.rows, x_.cols),
                        prefetch_distance(c), beta_.data + c * x_.cols, result + row);
    });
  }
}

GEMEL_API void GlmTiles::pull_back() {
  for (Index c = 0; c < classes; ++c) {
    detail::for_row_strips(count, [&](auto strip, Index row) {
      const double* const own = slopes + c * height + row;
      if (beta_.slots) {
        strip.add_gradient(panel_of(x_).block(first + row, 0, strip.rows, x_.cols),
                           prefetch_distance(c), own, d_beta_ + c * x_.cols * Pack::width);
      }
      if (alpha_.slots && !alpha_by_row_) {
        strip.add_total(own, d_alpha_ + c * Pack::width);
      }
    });
  }
  if (alpha_.slots && alpha_by_row_) {
    std::copy_n(slopes, count, d_alpha_ + first);
  }
  if (x_.slots) {
    add_panel_product({d_x_ + first, count, x_.cols, {1, x_.rows}}, 1,
                      {slopes, count, classes, {1, height}},
                      ConstPanel{beta_.data, x_.cols, classes}.transposed());
  }
}

GEMEL_API void GlmTiles::link_to(const var& total) const {
  const Slots result = Slots::only(total.slot());
  if (x_.slots) {
    link(*x_.slots, {d_x_}, result, x_.size());
  }
  if (alpha_.slots) {
    link(*alpha_.slots, {alpha_by_row_ ? d_alpha_ : detail::pack_totals(d_alpha_, classes)}, result,
         alpha_.size());
  }
  if (beta_.slots) {
    link(*beta_.slots, {detail::pack_totals(d_beta_, beta_.size())}, result, beta_.size());
  }
}

}  // namespace gemel::host
#endif
