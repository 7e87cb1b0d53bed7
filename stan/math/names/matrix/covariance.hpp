// Covariance matrices of Gaussian processes.
#pragma once

#include <stan/math/cpu/check.hpp>
#include <stan/math/cpu/exp_quad.hpp>
#include <stan/math/names/bind.hpp>

#include <algorithm>

namespace gemel {

// The number of coordinates of the first point, or `otherwise` if there is none.
template <Array X>
Index point_dimensions(const X& x, Index otherwise) {
  if constexpr (NestedArray<X>) {
    return x.empty() ? otherwise : x.front().size();
  } else {
    return 1;
  }
}

// A row for each point, on the arena.
template <Array X>
auto point_table(const char* function, const char* name, const X& x, Index dimensions) {
  using S = ResultScalar<X>;
  check_rule(function, name, finite, x);
  const auto count = static_cast<Index>(x.size());
  S* const table = tape.allocate<S>(count * dimensions);
  for (Index i = 0; i < count; ++i) {
    if constexpr (NestedArray<X>) {
      if (x[i].size() != dimensions) {
        refuse_sizes(function, subscripted(name, {i}).c_str(), x[i].size(), "the first point",
                     dimensions);
      }
      for (Index d = 0; d < dimensions; ++d) {
        table[i + d * count] = x[i].coeff(d);
      }
    } else {
      table[i] = x[i];
    }
  }
  return Span<S>{table, count, dimensions};
}

// A value for each dimension, on the arena, from an array of them or from one for all.
template <class T>
auto value_per_dimension(const T& x, Index dimensions) {
  using S = ResultScalar<T>;
  S* const values = tape.allocate<S>(dimensions);
  for (Index d = 0; d < dimensions; ++d) {
    if constexpr (Real<T>) {
      values[d] = x;
    } else {
      values[d] = x[d];
    }
  }
  return Span<S>{values, dimensions};
}

template <class S>
host::DenseOperand table_operand(Span<S> table) {
  if constexpr (Var<S>) {
    return host::dense_operand(split_vars(table));
  } else {
    return host::dense_operand(table);
  }
}

}  // namespace gemel

namespace stan::math {

template <gemel::Array X, gemel::Array Y, gemel::Real Magnitude, gemel::Flat Scale>
auto gp_exp_quad_cov(const X& x1, const Y& x2, const Magnitude& sigma, const Scale& length_scale) {
  using gemel::Index;
  using Result = gemel::ResultScalar<X, Y, Magnitude, Scale>;
  constexpr const char* function = "gp_exp_quad_cov";
  gemel::check_rule(function, "Magnitude", gemel::positive_finite, sigma);
  gemel::check_rule(function, "Length scale", gemel::positive, length_scale);
  const Index scale_count = gemel::size_of(length_scale);
  const Index dimensions =
      gemel::point_dimensions(x1, gemel::point_dimensions(x2, std::max(scale_count, Index{0})));
  if (gemel::Array<Scale> && scale_count != dimensions) {
    gemel::refuse_sizes(function, "Length scale", scale_count, "each point", dimensions);
  }
  const gemel::Scratch<!gemel::Var<gemel::BaseLane<Result>>> scratch;
  const auto x = gemel::point_table(function, "x1", x1, dimensions);
  const auto y = [&] {
    if constexpr (std::is_same_v<X, Y>) {
      if (&x1 == &x2) {
        return x;
      }
    }
    return gemel::point_table(function, "x2", x2, dimensions);
  }();
  const auto scales = gemel::value_per_dimension(length_scale, dimensions);
  if constexpr (gemel::Forward<Result>) {
    Eigen::Matrix<Result, Eigen::Dynamic, Eigen::Dynamic> k(x.rows, y.rows);
    for (Index j = 0; j < y.rows; ++j) {
      for (Index i = 0; i < x.rows; ++i) {
        k(i, j) = gemel::host::exp_quad_entry(
            Result(sigma), dimensions,
            [&](Index d) { return Result((x[i + d * x.rows] - y[j + d * y.rows]) / scales[d]); },
            [](const Result& z) { return gemel::elementwise<gemel::Exp>(function, z); });
      }
    }
    return k;
  } else {
    gemel::Output<Eigen::Dynamic, Eigen::Dynamic, X, Y, Magnitude, Scale> out(x.rows, y.rows);
    gemel::host::ExpQuad kernel{gemel::table_operand(x),
                                {},
                                gemel::table_operand(gemel::value_per_dimension(sigma, 1)),
                                gemel::table_operand(scales)};
    kernel.y = static_cast<const void*>(x.data) == y.data && x.rows == y.rows
                   ? kernel.x
                   : gemel::table_operand(y);
    kernel.fill(out.data);
    if constexpr (gemel::Var<Result>) {
      gemel::tape.on_reverse([kernel, k = out.data, first = out.first] {
        kernel.pull_back(k, gemel::tape.adjoints() + first);
      });
    }
    return out.finish();
  }
}

auto gp_exp_quad_cov(const gemel::Array auto& x, const gemel::Real auto& sigma,
                     const gemel::Flat auto& length_scale) {
  return gp_exp_quad_cov(x, x, sigma, length_scale);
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
