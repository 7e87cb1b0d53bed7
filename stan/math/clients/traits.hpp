// The traits that generated models and CmdStan's headers spell their constraints with.
// The library itself uses the concepts in support/concepts.hpp.
#pragma once

#include <stan/math/names/values.hpp>

#include <complex>
#include <tuple>
#include <type_traits>

namespace gemel::detail {

template <class T>
struct ValueOf {
  using type = T;
};
template <class T>
  requires(Array<T> || Complex<T> || InstanceOf<T, stan::math::var_value>)
struct ValueOf<T> {
  using type = typename T::value_type;
};
template <EigenObject T>
struct ValueOf<T> {
  using type = typename T::Scalar;
};

template <class T>
using PartOf = typename std::conditional_t<Complex<T>, ValueOf<T>, std::type_identity<T>>::type;

template <class T>
concept DenseDynamic =
    MatrixLike<T> && Bare<T>::RowsAtCompileTime == Dynamic && Bare<T>::ColsAtCompileTime == Dynamic;

}  // namespace gemel::detail

namespace stan {

using std::bool_constant;

template <class T>
using scalar_type_t = gemel::ScalarOf<T>;
template <class T>
using base_type_t = gemel::detail::PartOf<scalar_type_t<T>>;
template <class T>
using value_type_t = typename gemel::detail::ValueOf<gemel::Bare<T>>::type;
template <class T>
using plain_type_t = gemel::Plain<T>;
template <std::size_t I, class T>
using tuple_element_t = std::tuple_element_t<I, gemel::Bare<T>>;

// A struct, so that an alias can hand it a pack.
template <class... T>
struct return_type {
  using Part = gemel::Common<base_type_t<T>...>;
  using type =
      std::conditional_t<(gemel::Complex<scalar_type_t<T>> || ...), std::complex<Part>, Part>;
};
template <class... T>
using return_type_t = typename return_type<T...>::type;

template <class Result, class... T>
using return_var_matrix_t =
    std::conditional_t<(gemel::VarMatrix<T> || ...),
                       math::var_value<math::promote_scalar_t<double, Result>>,
                       math::promote_scalar_t<return_type_t<T...>, Result>>;

struct error_index {
  static constexpr int value = 1;
};

template <class T>
struct is_var : bool_constant<gemel::InstanceOf<T, math::var_value>> {};
template <class T>
struct is_fvar : bool_constant<gemel::Forward<T>> {};
template <class T>
struct is_autodiff : bool_constant<is_var<T>::value || gemel::Forward<T>> {};
template <class T>
struct is_autodiff_scalar : bool_constant<gemel::Var<T> || gemel::Forward<T>> {};
template <class T>
struct is_constant : bool_constant<!is_autodiff<base_type_t<T>>::value> {};
template <class T>
struct is_stan_scalar : bool_constant<gemel::Real<T> || gemel::Complex<T>> {};
template <class T>
struct is_integral : bool_constant<gemel::Integer<T>> {};
template <class T>
struct is_arithmetic : bool_constant<gemel::Arithmetic<T>> {};
template <class T>
struct is_floating_point : bool_constant<std::is_floating_point_v<gemel::Bare<T>>> {};
template <class T>
struct is_complex : bool_constant<gemel::Complex<T>> {};
template <class T>
struct is_vt_complex : bool_constant<gemel::Complex<value_type_t<T>>> {};
template <class T>
struct is_vt_not_complex : bool_constant<!is_vt_complex<T>::value> {};
template <class T>
struct is_std_vector : bool_constant<gemel::Array<T>> {};
template <class T>
struct is_tuple : bool_constant<gemel::Tuple<T>> {};
template <class T>
struct is_vector : bool_constant<gemel::Vector<T> || gemel::Array<T>> {};
template <class T>
struct is_vector_like : bool_constant<is_vector<T>::value || std::is_pointer_v<std::decay_t<T>>> {};
template <class T>
struct is_col_vector : bool_constant<gemel::ColVector<T>> {};
template <class T>
struct is_row_vector : bool_constant<gemel::RowVector<T>> {};
template <class T>
struct is_matrix : bool_constant<gemel::MatrixLike<T>> {};
template <class T>
struct is_dense_dynamic : bool_constant<gemel::detail::DenseDynamic<T>> {};
template <class T>
struct is_eigen : bool_constant<gemel::EigenObject<T>> {};
template <class T>
struct is_eigen_vector : bool_constant<gemel::EigenObject<T> && gemel::Vector<T>> {};
template <class T>
struct is_eigen_col_vector : bool_constant<gemel::EigenObject<T> && gemel::ColVector<T>> {};
template <class T>
struct is_eigen_row_vector : bool_constant<gemel::EigenObject<T> && gemel::RowVector<T>> {};
template <class T>
struct is_eigen_matrix_dynamic
    : bool_constant<gemel::EigenObject<T> && gemel::detail::DenseDynamic<T>> {};
template <class T>
struct is_eigen_dense_dynamic : bool_constant<is_eigen_matrix_dynamic<T>::value> {};
template <class T>
struct is_var_matrix : bool_constant<gemel::VarMatrix<T>> {};
template <class T>
struct is_var_vector : bool_constant<gemel::VarMatrix<T> && gemel::Vector<T>> {};
template <class T>
struct is_var_row_vector : bool_constant<gemel::VarMatrix<T> && gemel::RowVector<T>> {};
template <class T>
struct is_var_dense_dynamic : bool_constant<gemel::VarMatrix<T> && gemel::detail::DenseDynamic<T>> {
};

template <class T>
inline constexpr bool is_stan_scalar_v = is_stan_scalar<T>::value;

template <class T, std::size_t N>
    struct is_tuple_of_size : bool_constant < requires {
  requires gemel::Tuple<T> && std::tuple_size<gemel::Bare<T>>::value == N;
}>{};

}  // namespace stan

namespace stan::math {

using std::disjunction;

template <class T>
struct index_type {
  using type = std::conditional_t<gemel::Array<T>, std::size_t, Eigen::Index>;
};

}  // namespace stan::math
