#ifndef GEMEL_CPU_PANEL_CPP
#define GEMEL_CPU_PANEL_CPP
#include <stan/math/cpu/panel.hpp>

#include <stan/math/cpu/handover.hpp>

#include <algorithm>
#include <cstring>

namespace gemel::host {
namespace detail {

inline constexpr Index register_doubles = Eigen::internal::packet_traits<double>::size;

// A tile of the result is three registers by four columns: with its factors, sixteen registers.
inline constexpr Index tile_rows = 3 * register_doubles;
inline constexpr Index tile_cols = 4;

// A strip of a, a tile high and this wide, stays in the first cache while a block of b goes by.
inline constexpr Index strip_width = 2048 / tile_rows;

// This many columns of b stay in the second cache while all of the strips go by.
inline constexpr Index block_cols = 160;

// Below this many elements in each matrix, all three stay in cache.
inline constexpr Index largest_cached = Index{1} << 14U;

// c += scale a b, for a strip c with consecutive rows. Each column of a has `stack` whole
// registers.
template <Index stack>
void add_strip_product(const Panel<double> c, double scale, const ConstPanel a,
                       const ConstPanel b) {
  using Part [[gnu::vector_size(register_doubles * sizeof(double))]] = double;
  const auto load = [](const double* from) {
    Part part;
    std::memcpy(&part, from, sizeof part);
    return part;
  };
  for (Index col = 0; col < c.cols; col += tile_cols) {
    const Index cols = std::min(tile_cols, c.cols - col);
    const double* factors[tile_cols];
    Part sums[tile_cols][stack];
    for (Index j = 0; j < tile_cols; ++j) {
      factors[j] = &b(0, col + std::min(j, cols - 1));
      __builtin_prefetch(&c(0, col + std::min(j, cols - 1)));
      for (Index i = 0; i < stack; ++i) {
        sums[j][i] = Part{};
      }
    }
    for (Index k = 0; k < a.cols; ++k) {
      for (Index j = 0; j < tile_cols; ++j) {
        for (Index i = 0; i < stack; ++i) {
          sums[j][i] += load(a.data + i * register_doubles + k * a.strides.col) *
                        factors[j][k * b.strides.row];
        }
      }
    }
#pragma GCC unroll 4
    for (Index j = 0; j < tile_cols; ++j) {
      if (j == cols) {
        break;
      }
      double* const to = c.data + (col + j) * c.strides.col;
#pragma GCC unroll 3
      for (Index i = 0; i < stack; ++i) {
        const Index first = i * register_doubles;
        if (i + 1 < stack || c.rows == stack * register_doubles) {
          const Part total = load(to + first) + scale * sums[j][i];
          std::memcpy(to + first, &total, sizeof total);
        } else {
          double last[register_doubles];
          const Part sum = sums[j][i];
          std::memcpy(last, &sum, sizeof last);
          for (Index r = 0; r < register_doubles - 1; ++r) {
            if (first + r < c.rows) {
              to[first + r] += scale * last[r];
            }
          }
        }
      }
    }
  }
}

// Copies a strip of a to columns of `height` doubles, padded with zeros.
inline ConstPanel packed_strip(ConstPanel a, Index height, double* room) {
  for (Index k = 0; k < a.cols; ++k) {
    double* const to = room + k * height;
    if (a.rows == tile_rows && a.strides.row == 1) {
      std::memcpy(to, a.at(0, k), tile_rows * sizeof(double));
    } else {
      std::fill_n(to + height - register_doubles, register_doubles, 0.0);
      for (Index i = 0; i < tile_rows && i < a.rows; ++i) {
        to[i] = a(i, k);
      }
    }
  }
  return {room, height, a.cols};
}

inline void add_strips(Panel<double> c, double scale, ConstPanel a, ConstPanel b) {
  alignas(64) double room[tile_rows * strip_width];
  for (Index row = 0; row < c.rows; row += tile_rows) {
    const Index rows = std::min(tile_rows, c.rows - row);
    const Index stack = (rows + register_doubles - 1) / register_doubles;
    ConstPanel strip = a.block(row, 0, rows, a.cols);
    if (a.strides.row != 1 || rows % register_doubles != 0 || c.cols > 3 * tile_cols) {
      strip = packed_strip(strip, stack * register_doubles, room);
    }
    (stack == 3   ? add_strip_product<3>
     : stack == 2 ? add_strip_product<2>
                  : add_strip_product<1>)(c.block(row, 0, rows, c.cols), scale, strip, b);
  }
}

[[gnu::noinline]] inline void add_blocked_product(Panel<double> c, double scale, ConstPanel a,
                                                  ConstPanel b) {
  if (c.strides.row != 1) {
    add_blocked_product(c.transposed(), scale, b.transposed(), a.transposed());
    return;
  }
  if (a.cols == 1 && a.strides.row == 1) {
    for (Index j = 0; j < c.cols; ++j) {
      const double weight = scale * b(0, j);
      std::transform(a.data, a.data + a.rows, c.at(0, j), c.at(0, j),
                     [=](double x, double sum) { return sum + weight * x; });
    }
    return;
  }
  const bool is_small = std::max({a.size(), b.size(), c.size()}) <= largest_cached;
  if (!is_small && hand_over_product(c, scale, a, b)) {
    return;
  }
  for (Index col = 0; col < c.cols; col += block_cols) {
    const Index cols = std::min(block_cols, c.cols - col);
    for (Index first = 0; first < a.cols; first += strip_width) {
      const Scratch scratch;
      const Index width = std::min(strip_width, a.cols - first);
      ConstPanel block = b.block(first, col, width, cols);
      if (!is_small && b.strides.row != 1 && c.rows > 2 * tile_rows) {
        block = arena_panel(block);
      }
      add_strips(c.block(0, col, c.rows, cols), scale, a.block(0, first, a.rows, width), block);
    }
  }
}

template <Index rows, Index depth>
void add_tiny_product(const Panel<double>& c, double scale, const ConstPanel& a,
                      const ConstPanel& b) {
  for (Index j = 0; j < c.cols; ++j) {
    double sums[rows] = {};
    for (Index k = 0; k < depth; ++k) {
      for (Index i = 0; i < rows; ++i) {
        sums[i] += a(i, k) * b(k, j);
      }
    }
    for (Index i = 0; i < rows; ++i) {
      c(i, j) += scale * sums[i];
    }
  }
}

}  // namespace detail

GEMEL_API void copy_panel(ConstPanel from, Panel<double> to) {
  if (to.strides.row != 1) {
    from = from.transposed();
    to = to.transposed();
  }
  Index j = 0;
  // A transpose reads four neighbours at a time, and writes four columns.
  for (; from.strides.row != 1 && j + 4 <= from.cols; j += 4) {
    double* __restrict const target = to.at(0, j);
    const double* __restrict const source = from.at(0, j);
    for (Index i = 0; i < from.rows; ++i) {
      for (Index k = 0; k < 4; ++k) {
        target[i + k * to.strides.col] = source[i * from.strides.row + k];
      }
    }
  }
  for (; j < from.cols; ++j) {
    for (Index i = 0; i < from.rows; ++i) {
      to.data[i + j * to.strides.col] = from(i, j);
    }
  }
}

GEMEL_API Panel<double> arena_panel(const ConstPanel& x) {
  const Panel<double> copy{tape.allocate<double>(x.size()), x.rows, x.cols};
  copy_panel(x, copy);
  return copy;
}

GEMEL_API Panel<double> arena_zeros(Index rows, Index cols) {
  const Panel<double> x{tape.allocate<double>(rows * cols), rows, cols};
  std::fill_n(x.data, x.size(), 0.0);
  return x;
}

GEMEL_API Panel<double> arena_product(const ConstPanel& a, const ConstPanel& b, double scale) {
  const Panel<double> c = arena_zeros(a.rows, b.cols);
  add_panel_product(c, scale, a, b);
  return c;
}

GEMEL_API void mirror_lower(const Panel<double>& x) {
  constexpr Index strip = 8;
  for (Index first = 0; first < x.rows; first += strip) {
    for (Index j = first + 1; j < x.cols; ++j) {
      for (Index i = first, end = std::min(j, first + strip); i < end; ++i) {
        x(i, j) = x(j, i);
      }
    }
  }
}

GEMEL_API void clear_upper(const Panel<double>& x) {
  for (Index j = 1; j < x.cols; ++j) {
    std::fill_n(x.at(0, j), std::min(j, x.rows), 0.0);
  }
}

GEMEL_API void add_panel_product(const Panel<double>& c, double scale, const ConstPanel& a,
                                 const ConstPanel& b) {
  if (c.size() == 0 || a.cols == 0) {
    return;
  }
  if (is_tiny(a) && is_tiny(b)) {
    with_tiny_size(a.rows, [&](auto rows) {
      with_tiny_size(a.cols,
                     [&](auto depth) { detail::add_tiny_product<rows, depth>(c, scale, a, b); });
    });
  } else {
    detail::add_blocked_product(c, scale, a, b);
  }
}

GEMEL_API void add_lower_product(const Panel<double>& c, double scale, const ConstPanel& a,
                                 const ConstPanel& b) {
  if (c.rows <= 24) {
    add_panel_product(c, scale, a, b);
    return;
  }
  if (c.rows > 2 * largest_kept_order && hand_over_product(c, scale, a, b)) {
    return;
  }
  const Index head = panel_split(c.rows);
  const Index rest = c.rows - head;
  const ConstPanel bottom = a.block(head, 0, rest, a.cols);
  const ConstPanel left = b.block(0, 0, b.rows, head);
  add_lower_product(c.block(0, 0, head, head), scale, a.block(0, 0, head, a.cols), left);
  add_panel_product(c.block(head, 0, rest, head), scale, bottom, left);
  add_lower_product(c.block(head, head, rest, rest), scale, bottom, b.block(0, head, b.rows, rest));
}

}  // namespace gemel::host
#endif
