// Faster cases of CmdStan's indexing. They are more specialised than its own overloads, which
// follow them and keep the rest.
#pragma once

#include <stan/math/names/checks.hpp>
#include <stan/math/names/values.hpp>

#include <utility>
#include <vector>

namespace gemel {

// The variables at these indices, counted from 1. They keep their slots, so nothing is recorded.
GEMEL_API VarSpan gather_vars(const char* name, const VarSpan& x, const std::vector<int>& indices);
GEMEL_API VarSpan gather_vars(const char* name, Span<var> x, const std::vector<int>& indices);

GEMEL_INLINE void check_assigned_shape(const char* name, const auto& x, const auto& y) {
  constexpr bool vector = Vector<decltype(x)>;
  stan::math::check_size_match(vector ? "vector assign columns" : "matrix assign columns", name,
                               x.cols(), "right hand side columns", y.cols());
  stan::math::check_size_match(vector ? "vector assign rows" : "matrix assign rows", name, x.rows(),
                               "right hand side rows", y.rows());
}

template <class T>
concept VarVector = Vector<T> && Var<ScalarOf<T>>;

}  // namespace gemel

namespace stan::model {

struct index_multi;

namespace internal {

// CmdStan's version builds two strings on the heap for every assignment.
template <class S, int R, int C, gemel::EigenObject Y>
void assign_impl(Eigen::Matrix<S, R, C>& x, Y&& y, const char* name) {
  if (x.size() != 0) {
    gemel::check_assigned_shape(name, x, y);
  }
  if constexpr (gemel::HoldsVarSpan<gemel::Bare<Y>> && gemel::Var<S>) {
    x.resize(y.rows(), y.cols());
    gemel::join_vars(y.functor().span, x.data());
  } else {
    x = std::forward<Y>(y);
  }
}

template <class X, int R, int C, bool panel, gemel::EigenObject Y>
void assign_impl(Eigen::Block<X, R, C, panel>&& x, const Y& y, const char* name) {
  gemel::check_assigned_shape(name, x, y);
  x = y;
}

template <class X, int size, gemel::EigenObject Y>
void assign_impl(Eigen::VectorBlock<X, size>&& x, const Y& y, const char* name) {
  gemel::check_assigned_shape(name, x, y);
  x = y;
}

template <int R, int C, gemel::VarMatrix Y>
void assign_impl(math::var_value<Eigen::Matrix<double, R, C>>& x, Y&& y, const char* name) {
  if (!x.is_uninitialized()) {
    gemel::check_assigned_shape(name, x, y);
  }
  x = std::forward<Y>(y);
}

}  // namespace internal

// x[indices]. The last parameter is index_multi, which is not complete yet.
template <gemel::VarVector X, class Complete = index_multi>
auto rvalue(X&& x, const char* name, index_multi&& multi) {
  constexpr int R = gemel::rows_like<gemel::Bare<X>>;
  constexpr int C = gemel::cols_like<gemel::Bare<X>>;
  const std::vector<int>& indices = static_cast<const Complete&>(multi).ns_;
  if constexpr (gemel::VarMatrix<X>) {
    return math::var_value<Eigen::Matrix<double, R, C>>(
        gemel::copy_vars(gemel::gather_vars(name, x.span(), indices)));
  } else if constexpr (gemel::HoldsVarSpan<gemel::Bare<X>>) {
    return gemel::var_block<R, C>(gemel::gather_vars(name, x.functor().span, indices));
  } else {
    return gemel::var_block<R, C>(gemel::gather_vars(name, gemel::elements_of(x), indices));
  }
}

}  // namespace stan::model

#ifndef GEMEL_COMPILED
#include <stan/math/clients/indexing.cpp>
#endif
