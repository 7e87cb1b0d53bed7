// Larger containers made from the elements of smaller ones.
#pragma once

#include <stan/math/cpu/assemble.hpp>
#include <stan/math/cpu/elementwise.hpp>
#include <stan/math/names/matrix/sizes.hpp>
#include <stan/math/names/matrix/structure_checks.hpp>
#include <stan/math/names/values.hpp>

#include <algorithm>
#include <vector>

namespace gemel {

// A scalar or a vector, repeated to fill this shape. stanc may name a var_value as the Result.
template <class Result, int R, int C, class T>
auto repeated(const T& x, Index rows, Index cols) {
  const auto arrange = [&](const Layout& layout) { return layout.repeated(rows, cols); };
  if constexpr (Integer<T>) {
    return repeated<Result, R, C>(static_cast<double>(x), rows, cols);
  } else if constexpr (!VarMatrix<Result> || VarMatrix<T>) {
    return rearranged<R, C>(x, arrange);
  } else if constexpr (Active<T>) {
    return Result(rearranged<R, C>(x, arrange));
  } else {
    const NewVars vars(rows, cols);
    const auto grid = grid_of(x);
    Cells<double> cells{vars.data, rows};
    put_grid(cells, 0, 0, decltype(grid){grid.store, arrange(grid.layout)});
    return Result(vars);
  }
}

// b below a, or else to its right.
template <bool below, int R, int C, class A, class B>
auto adjoin(const char* function, const A& a, const B& b) {
  const Scratch<!Var<ResultScalar<A, B>>> scratch;
  const auto first = grid_of(a);
  const auto second = grid_of(b);
  const Index top = below ? first.layout.rows : 0;
  const Index left = below ? 0 : first.layout.cols;
  if constexpr (below) {
    stan::math::check_size_match(function, "Columns of the first argument", first.layout.cols,
                                 "columns of the second", second.layout.cols);
  } else {
    stan::math::check_size_match(function, "Rows of the first argument", first.layout.rows,
                                 "rows of the second", second.layout.rows);
  }
  return assemble<R, C, A, B>(top + second.layout.rows, left + second.layout.cols,
                              [&](auto& cells) {
                                put_grid(cells, 0, 0, first);
                                put_grid(cells, top, left, second);
                              });
}

// A matrix whose cells place(cells, grid, i, j) fills one by one from the grid of x.
template <class T>
auto matrix_from(const T& x, Index rows, Index cols, auto place) {
  return assemble<Dynamic, Dynamic, T>(rows, cols, [&](auto& cells) {
    const auto grid = grid_of(x);
    for (Index j = 0; j < cols; ++j) {
      for (Index i = 0; i < rows; ++i) {
        place(cells, grid, i, j);
      }
    }
  });
}

}  // namespace gemel

namespace stan::math {

template <class Result = void>
auto rep_vector(const gemel::Real auto& x, int size) {
  gemel::check_new_size("rep_vector", "Size", size);
  return gemel::repeated<Result, gemel::Dynamic, 1>(x, size, 1);
}

template <class Result = void>
auto rep_row_vector(const gemel::Real auto& x, int size) {
  gemel::check_new_size("rep_row_vector", "Size", size);
  return gemel::repeated<Result, 1, gemel::Dynamic>(x, 1, size);
}

template <class Result = void>
auto rep_matrix(const gemel::Real auto& x, int rows, int cols) {
  gemel::check_new_size("rep_matrix", "Rows", rows);
  gemel::check_new_size("rep_matrix", "Columns", cols);
  return gemel::repeated<Result, gemel::Dynamic, gemel::Dynamic>(x, rows, cols);
}

template <class Result = void, gemel::Vector T>
auto rep_matrix(const T& x, int copies) {
  gemel::check_new_size("rep_matrix", "Number of copies", copies);
  return gemel::repeated<Result, gemel::Dynamic, gemel::Dynamic>(
      x, gemel::ColVector<T> ? x.size() : copies, gemel::ColVector<T> ? copies : x.size());
}

template <class T>
std::vector<gemel::Plain<T>> rep_array(const T& x, int size) {
  gemel::check_new_size("rep_array", "Size", size);
  std::vector<gemel::Plain<T>> copies(size, eval(x));
  if constexpr (gemel::has_var_matrix<T>) {
    return gemel::unshared(copies);
  } else {
    return copies;
  }
}

auto rep_array(const auto& x, int m, int n) { return rep_array(rep_array(x, n), m); }

auto rep_array(const auto& x, int k, int m, int n) { return rep_array(rep_array(x, m, n), k); }

template <gemel::Flat A, gemel::Flat B>
auto append_row(const A& a, const B& b) {
  constexpr bool column =
      gemel::Real<A> || gemel::Real<B> || (gemel::ColVector<A> && gemel::ColVector<B>);
  return gemel::adjoin<true, gemel::Dynamic, column ? 1 : gemel::Dynamic>("append_row", a, b);
}

template <gemel::Flat A, gemel::Flat B>
auto append_col(const A& a, const B& b) {
  constexpr bool row =
      gemel::Real<A> || gemel::Real<B> || (gemel::RowVector<A> && gemel::RowVector<B>);
  return gemel::adjoin<false, row ? 1 : gemel::Dynamic, gemel::Dynamic>("append_col", a, b);
}

template <gemel::Array A, gemel::Array B>
auto append_array(const A& a, const B& b) {
  if (!a.empty() && !b.empty()) {
    check_matching_dims("append_array", "An element of the first array", a.front(),
                        "one of the second", b.front());
  }
  if constexpr (std::is_same_v<A, B>) {
    A result = gemel::unshared(a);
    result.reserve(a.size() + b.size());
    for (const auto& element : b) {
      result.push_back(gemel::unshared(element));
    }
    return result;
  } else {
    using S = gemel::ResultScalar<A, B>;
    return append_array(promote_scalar<S>(a), promote_scalar<S>(b));
  }
}

auto diag_matrix(const gemel::Vector auto& x) {
  return gemel::matrix_from(x, x.size(), x.size(),
                            [](auto& cells, const auto& grid, gemel::Index i, gemel::Index j) {
                              i == j ? cells.put(i, j, grid[i]) : cells.put(i, j, 0.0);
                            });
}

auto symmetrize_from_lower_tri(const gemel::MatrixLike auto& x) {
  check_square("symmetrize_from_lower_tri", "Matrix", x);
  return gemel::matrix_from(x, x.rows(), x.cols(),
                            [](auto& cells, const auto& grid, gemel::Index i, gemel::Index j) {
                              cells.put(i, j, grid(std::max(i, j), std::min(i, j)));
                            });
}

template <gemel::MatrixLike A, gemel::Flat D>
  requires gemel::Reals<A>
auto add_diag(const A& a, const D& addend) {
  using gemel::Index;
  using Result = gemel::ResultScalar<A, D>;
  const Index count = std::min(a.rows(), a.cols());
  if (!gemel::Real<D> && gemel::size_of(addend) != count) {
    gemel::refuse_sizes("add_diag", "Vector", gemel::size_of(addend), "the diagonal", count);
  }
  if constexpr (gemel::Forward<Result>) {
    Eigen::Matrix<Result, Eigen::Dynamic, Eigen::Dynamic> sum = a.template cast<Result>();
    const auto values = gemel::listed(addend);
    for (Index i = 0; i < count; ++i) {
      if constexpr (gemel::Real<D>) {
        sum(i, i) += values;
      } else {
        sum(i, i) += values[i];
      }
    }
    return sum;
  } else {
    gemel::Output<Eigen::Dynamic, Eigen::Dynamic, A, D> out(a.rows(), a.cols());
    const auto matrix = gemel::span_of(a);
    const auto diagonal = gemel::span_of(addend);
    const auto value = gemel::value_reader(diagonal);
    std::copy_n(matrix.data, matrix.size(), out.data);
    for (Index i = 0; i < count; ++i) {
      out.data[i * (matrix.rows + 1)] += value(i);
    }
    if constexpr (gemel::Active<A>) {
      gemel::link(matrix.slots, {}, out.slots(), matrix.size());
    }
    if constexpr (gemel::Active<D>) {
      gemel::Edge* const edges = gemel::tape.new_edges(count);
      for (Index i = 0; i < count; ++i) {
        const gemel::Slot result = out.slots()[i * (matrix.rows + 1)];
        if constexpr (gemel::Real<D>) {
          edges[i] = {1, static_cast<gemel::Slot>(addend.slot()), result};
        } else {
          edges[i] = {1, diagonal.slots[i], result};
        }
      }
    }
    return out.finish();
  }
}

}  // namespace stan::math
