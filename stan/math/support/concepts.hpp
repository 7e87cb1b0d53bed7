// The kinds of argument that Stan programs pass. Every concept sees through const and references.
#pragma once

#include <stan/math/support/eigen.hpp>

#include <complex>
#include <tuple>
#include <type_traits>
#include <vector>

namespace Eigen {
template <class Derived>
class SparseMatrixBase;
}

namespace gemel {

template <class T>
using Bare = std::remove_cvref_t<T>;

namespace detail {

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;
template <class... Args, template <class...> class Template>
inline constexpr bool is_instance<Template<Args...>, Template> = true;

template <class Derived>
void as_eigen(const Eigen::EigenBase<Derived>*);
template <class Derived>
void as_eigen_sparse(const Eigen::SparseMatrixBase<Derived>*);

}  // namespace detail

template <class T, template <class...> class Template>
concept InstanceOf = detail::is_instance<Bare<T>, Template>;

template <class T>
concept Arithmetic = std::is_arithmetic_v<Bare<T>>;
template <class T>
concept Integer = std::is_integral_v<Bare<T>>;
template <class T>
concept Var = std::is_same_v<Bare<T>, var>;
template <class T>
concept Forward = InstanceOf<T, stan::math::fvar>;
template <class T>
concept Real = Arithmetic<T> || Var<T> || Forward<T>;
template <class T>
concept Complex = InstanceOf<T, std::complex>;

template <class T>
concept Array = InstanceOf<T, std::vector>;
template <class T>
concept Tuple = InstanceOf<T, std::tuple>;

// True for Eigen's sparse matrices, maps and expressions. Another type opts in by specialising it.
template <class T>
inline constexpr bool is_sparse = requires(T* x) { detail::as_eigen_sparse(x); };

// Every sparse type, on the host or a device. It meets none of the concepts for dense arguments.
template <class T>
concept Sparse = is_sparse<Bare<T>>;

template <class T>
concept EigenObject = requires(Bare<T>* x) { detail::as_eigen(x); } && !Sparse<T>;
template <class T>
concept VarMatrix =
    InstanceOf<T, stan::math::var_value> && EigenObject<typename Bare<T>::value_type>;

// A vector, row vector or matrix, in either of its forms.
template <class T>
concept MatrixLike = EigenObject<T> || VarMatrix<T>;
template <class T>
concept ColVector = MatrixLike<T> && Bare<T>::ColsAtCompileTime == 1;
template <class T>
concept RowVector = MatrixLike<T> && Bare<T>::RowsAtCompileTime == 1;
template <class T>
concept Vector = ColVector<T> || RowVector<T>;
template <class T>
concept Matrix = MatrixLike<T> && !Vector<T>;

// The OpenCL layer's containers. They name the drivers that take them as `Drivers`.
template <class T>
concept OnDevice = requires { typename Bare<T>::Drivers; };

namespace detail {

template <class T>
struct ScalarOf {
  using type = T;
};
template <EigenObject T>
struct ScalarOf<T> {
  using type = typename T::Scalar;
};
template <class T>
  requires OnDevice<T> || Sparse<T>
struct ScalarOf<T> {
  using type = typename T::Scalar;
};
template <VarMatrix T>
struct ScalarOf<T> {
  using type = var;
};
template <Array T>
struct ScalarOf<T> : ScalarOf<typename T::value_type> {};

template <class T>
struct PlainOf {
  using type = T;
};
template <class T>
  requires EigenObject<T> || (Sparse<T> && !OnDevice<T>)
struct PlainOf<T> {
  using type = typename T::PlainObject;
};
template <VarMatrix T>
struct PlainOf<T> {
  using type = stan::math::var_value<typename T::value_type::PlainObject>;
};

}  // namespace detail

// The innermost element type.
template <class T>
using ScalarOf = typename detail::ScalarOf<Bare<T>>::type;

// The type that owns what an expression or view stands for.
template <class T>
using Plain = typename detail::PlainOf<Bare<T>>::type;

// A real scalar, or any dense container of them.
template <class T>
concept Reals = Real<ScalarOf<T>> && !Sparse<T>;
template <class T>
concept Container = Reals<T> && !Real<T>;
template <class T>
concept NestedArray = Array<T> && !Real<typename Bare<T>::value_type>;

// What a distribution takes: a scalar, or one container of scalars.
template <class T>
concept Flat = Reals<T> && !NestedArray<T>;

template <class T>
concept Active = Var<ScalarOf<T>> || Forward<ScalarOf<T>>;

// The scalar of a result: double, var or an fvar.
template <class... T>
using ResultScalar = Common<ScalarOf<T>...>;

}  // namespace gemel
