// The require_* guards that clients write as `require_x<T>* = nullptr`.
#pragma once

#include <stan/math/clients/traits.hpp>

#include <type_traits>

namespace stan {

template <class Check>
using require_t = std::enable_if_t<Check::value>;
template <class Check>
using require_not_t = std::enable_if_t<!Check::value>;
template <class... Checks>
using require_all_t = std::enable_if_t<std::conjunction<Checks...>::value>;
template <class... Checks>
using require_any_t = std::enable_if_t<std::disjunction<Checks...>::value>;
template <class... Checks>
using require_none_t = std::enable_if_t<!std::disjunction<Checks...>::value>;

template <class A, class B>
using require_same_t = require_t<std::is_same<std::decay_t<A>, std::decay_t<B>>>;
template <class A, class B>
using require_not_same_t = require_not_t<std::is_same<std::decay_t<A>, std::decay_t<B>>>;

template <class T>
using require_st_var = require_t<is_var<scalar_type_t<T>>>;
template <class T>
using require_not_st_var = require_not_t<is_var<scalar_type_t<T>>>;
template <class T>
using require_vt_complex = require_t<is_vt_complex<T>>;
template <class T>
using require_not_vt_complex = require_not_t<is_vt_complex<T>>;

template <template <class...> class Check, class T>
using require_eigen_st = require_all_t<is_eigen<T>, Check<scalar_type_t<T>>>;
template <template <class...> class Check, class T>
using require_vector_vt = require_all_t<is_vector<T>, Check<value_type_t<T>>>;
template <template <class...> class Check, class T>
using require_vector_like_vt = require_all_t<is_vector_like<T>, Check<value_type_t<T>>>;
template <template <class...> class Check, class T>
using require_std_vector_vt = require_all_t<is_std_vector<T>, Check<value_type_t<T>>>;

template <class T>
using require_var_t = require_t<is_var<T>>;
template <class T>
using require_integral_t = require_t<is_integral<T>>;
template <class T>
using require_complex_t = require_t<is_complex<T>>;
template <class T>
using require_stan_scalar_t = require_t<is_stan_scalar<T>>;
template <class T>
using require_vector_t = require_t<is_vector<T>>;
template <class T>
using require_row_vector_t = require_t<is_row_vector<T>>;
template <class T>
using require_vector_like_t = require_t<is_vector_like<T>>;
template <class T>
using require_matrix_t = require_t<is_matrix<T>>;
template <class T>
using require_std_vector_t = require_t<is_std_vector<T>>;
template <class T>
using require_eigen_t = require_t<is_eigen<T>>;
template <class T>
using require_eigen_vector_t = require_t<is_eigen_vector<T>>;
template <class T>
using require_eigen_col_vector_t = require_t<is_eigen_col_vector<T>>;
template <class T>
using require_eigen_row_vector_t = require_t<is_eigen_row_vector<T>>;
template <class T>
using require_eigen_matrix_dynamic_t = require_t<is_eigen_matrix_dynamic<T>>;
template <class T>
using require_dense_dynamic_t = require_t<is_dense_dynamic<T>>;
template <class T>
using require_eigen_dense_dynamic_t = require_t<is_eigen_dense_dynamic<T>>;
template <class T>
using require_var_matrix_t = require_t<is_var_matrix<T>>;
template <class T>
using require_var_vector_t = require_t<is_var_vector<T>>;
template <class T>
using require_var_dense_dynamic_t = require_t<is_var_dense_dynamic<T>>;

template <class T>
using require_not_var_t = require_not_t<is_var<T>>;
template <class T>
using require_not_var_matrix_t = require_not_t<is_var_matrix<T>>;
template <class T>
using require_not_std_vector_t = require_not_t<is_std_vector<T>>;

template <class... T>
using require_all_eigen_t = require_all_t<is_eigen<T>...>;
template <class... T>
using require_all_eigen_vector_t = require_all_t<is_eigen_vector<T>...>;
template <class... T>
using require_all_vector_t = require_all_t<is_vector<T>...>;
template <class... T>
using require_all_vector_like_t = require_all_t<is_vector_like<T>...>;
template <class... T>
using require_all_std_vector_t = require_all_t<is_std_vector<T>...>;
template <class... T>
using require_all_var_matrix_t = require_all_t<is_var_matrix<T>...>;
template <class... T>
using require_all_dense_dynamic_t = require_all_t<is_dense_dynamic<T>...>;
template <class... T>
using require_all_eigen_dense_dynamic_t = require_all_t<is_eigen_dense_dynamic<T>...>;
template <class... T>
using require_all_not_std_vector_t = require_none_t<is_std_vector<T>...>;

}  // namespace stan

namespace stan::math {

template <class... T>
using require_all_tuple_t = require_all_t<is_tuple<T>...>;
template <class... T>
using require_all_not_tuple_t = require_none_t<is_tuple<T>...>;

}  // namespace stan::math
