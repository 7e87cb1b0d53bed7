#ifndef GEMEL_CPU_PANEL_CPP
#define GEMEL_CPU_PANEL_CPP
#include <stan/math/cpu/panel.hpp>

#include <stan/math/cpu/handover.hpp>

#include <algorithm>
#include <cstring>

namespace gemel::host {
namespace detail {

inline constexpr Index register_doubles = Eigen::internal::packet_traits<double>::size;

// Below this many elements in each matrix all three stay in cache, so packing them gains nothing.
inline constexpr Index largest_unpacked = Index{1} << 14U;

template <Index width>
struct Doubles {
  using type [[gnu::vector_size(width * sizeof(double))]] = double;
};
template <>
struct Doubles<1> {
  using type = double;
};

// c += scale a b for c and a with consecutive rows, on the stack alone.
struct UnpackedProduct {
  Panel<double> c;
  double scale;
  ConstPanel a;
  ConstPanel b;

  // Sums a rows x cols tile of c in registers.
  template <Index rows, Index cols>
  void add_tile(Index row, Index col) const {
    constexpr Index width = std::min(rows, register_doubles);
    constexpr Index stack = rows / width;
    using Part = typename Doubles<width>::type;
    Part sums[stack][cols] = {};
    for (Index k = 0; k < a.cols; ++k) {
      for (Index i = 0; i < stack; ++i) {
        Part part;
        std::memcpy(&part, a.data + row + i * width + k * a.strides.col, sizeof part);
        for (Index j = 0; j < cols; ++j) {
          sums[i][j] += part * b(k, col + j);
        }
      }
    }
    double* const corner = &c(row, col);
    const Index step = c.strides.col;
    const double factor = scale;
    for (Index j = 0; j < cols; ++j) {
      for (Index i = 0; i < stack; ++i) {
        Part part;
        std::memcpy(&part, corner + i * width + j * step, sizeof part);
        part += factor * sums[i][j];
        std::memcpy(corner + i * width + j * step, &part, sizeof part);
      }
    }
  }

  // Takes strips of `rows` rows while they fit, and then narrower ones.
  template <Index rows>
  void add_strips(Index row) const {
    for (; row + rows <= c.rows; row += rows) {
      Index col = 0;
      for (; col + 4 <= c.cols; col += 4) {
        add_tile<rows, 4>(row, col);
      }
      for (; col < c.cols; ++col) {
        add_tile<rows, 1>(row, col);
      }
    }
    if constexpr (rows > 1) {
      add_strips<rows / 2>(row);
    }
  }
};

template <class T>
auto eigen_panel(Panel<T> x) {
  using Matrix = std::conditional_t<std::is_const_v<T>, const Eigen::MatrixXd, Eigen::MatrixXd>;
  return Eigen::Map<Matrix, 0, Eigen::OuterStride<>>(x.data, x.rows, x.cols,
                                                     Eigen::OuterStride<>(x.strides.col));
}

}  // namespace detail

GEMEL_API void copy_panel(ConstPanel from, Panel<double> to) {
  // A transpose uses the whole of each cache line that it touches in a strip this high.
  const Index strip = from.strides.row == to.strides.row ? from.rows : 8;
  for (Index first = 0; first < from.rows; first += strip) {
    const Index end = std::min(first + strip, from.rows);
    for (Index j = 0; j < from.cols; ++j) {
      for (Index i = first; i < end; ++i) {
        to(i, j) = from(i, j);
      }
    }
  }
}

GEMEL_API Panel<double> arena_panel(ConstPanel x) {
  const Panel<double> copy{tape.allocate<double>(x.size()), x.rows, x.cols};
  copy_panel(x, copy);
  return copy;
}

GEMEL_API Panel<double> arena_zeros(Index rows, Index cols) {
  const Panel<double> x{tape.allocate<double>(rows * cols), rows, cols};
  std::fill_n(x.data, x.size(), 0.0);
  return x;
}

GEMEL_API Panel<double> arena_product(ConstPanel a, ConstPanel b, double scale) {
  const Panel<double> c = arena_zeros(a.rows, b.cols);
  add_panel_product(c, scale, a, b);
  return c;
}

GEMEL_API void mirror_lower(Panel<double> x) {
  constexpr Index strip = 8;
  for (Index first = 0; first < x.rows; first += strip) {
    for (Index j = first + 1; j < x.cols; ++j) {
      for (Index i = first, end = std::min(j, first + strip); i < end; ++i) {
        x(i, j) = x(j, i);
      }
    }
  }
}

GEMEL_API void clear_upper(Panel<double> x) {
  for (Index j = 1; j < x.cols; ++j) {
    for (Index i = 0, end = std::min(j, x.rows); i < end; ++i) {
      x(i, j) = 0;
    }
  }
}

GEMEL_API void add_panel_product(Panel<double> c, double scale, ConstPanel a, ConstPanel b) {
  using detail::eigen_panel;
  if (c.size() == 0 || a.cols == 0) {
    return;
  }
  if (c.strides.row != 1) {
    add_panel_product(c.transposed(), scale, b.transposed(), a.transposed());
    return;
  }
  const Scratch scratch;
  const bool is_small = std::max({a.size(), b.size(), c.size()}) <= detail::largest_unpacked;
  if (!is_small && hand_over_product(c, scale, a, b)) {
    return;
  }
  if (a.strides.row != 1 && (is_small || b.strides.row != 1)) {
    a = arena_panel(a);
  }
  if (is_small) {
    detail::UnpackedProduct{c, scale, a, b}.add_strips<2 * detail::register_doubles>(0);
  } else if (a.strides.row != 1) {
    eigen_panel(c).noalias() += scale * eigen_panel(a.transposed()).transpose() * eigen_panel(b);
  } else if (b.strides.row != 1) {
    eigen_panel(c).noalias() += scale * eigen_panel(a) * eigen_panel(b.transposed()).transpose();
  } else {
    eigen_panel(c).noalias() += scale * eigen_panel(a) * eigen_panel(b);
  }
}

GEMEL_API void add_lower_product(Panel<double> c, double scale, ConstPanel a, ConstPanel b) {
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
