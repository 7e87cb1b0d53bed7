// Conversions between the forms that one value can take.
#pragma once

#include <stan/math/cpu/arrays.hpp>
#include <stan/math/cpu/output.hpp>
#include <stan/math/tape/arena_matrix.hpp>

#include <tuple>
#include <utility>
#include <vector>

namespace gemel::detail {

template <class S, class T>
struct WithScalar {
  using type = S;
};
template <class S, EigenObject T>
struct WithScalar<S, T> {
  using type = Plain<decltype(std::declval<T>().template cast<S>())>;
};
template <class S, VarMatrix T>
struct WithScalar<S, T> {
  using type =
      std::conditional_t<Var<S>, Plain<T>, typename WithScalar<S, typename T::value_type>::type>;
};
template <class S, Array T>
struct WithScalar<S, T> {
  using type = std::vector<typename WithScalar<S, typename T::value_type>::type>;
};
template <class... S, class... T>
struct WithScalar<std::tuple<S...>, std::tuple<T...>> {
  using type = std::tuple<typename WithScalar<S, Bare<T>>::type...>;
};

}  // namespace gemel::detail

namespace stan::math {

template <class S, class T>
using promote_scalar_t = typename gemel::detail::WithScalar<gemel::Bare<S>, gemel::Bare<T>>::type;

template <class S, class T>
promote_scalar_t<S, T> promote_scalar(const T& x) {
  if constexpr (std::is_same_v<promote_scalar_t<S, T>, T>) {
    return x;
  } else if constexpr (gemel::EigenObject<T>) {
    return x.template cast<S>();
  } else if constexpr (gemel::Array<T>) {
    return gemel::map_outer(
        "promote_scalar", [](const auto& element) { return promote_scalar<S>(element); }, x);
  } else if constexpr (gemel::Tuple<T>) {
    return gemel::with_indices<std::tuple_size_v<T>>([&](auto... i) {
      return promote_scalar_t<S, T>(promote_scalar<std::tuple_element_t<i, S>>(std::get<i>(x))...);
    });
  } else {
    return promote_scalar_t<S, T>(x);
  }
}

// Removes one level of autodiff.
template <class T>
decltype(auto) value_of(T&& x) {
  if constexpr (!gemel::Active<T>) {
    return static_cast<T>(std::forward<T>(x));
  } else if constexpr (gemel::Real<T>) {
    return gemel::Bare<decltype(x.val())>(x.val());
  } else if constexpr (gemel::VarMatrix<T> || gemel::OnDevice<T>) {
    return std::as_const(x.val());
  } else if constexpr (gemel::Array<T>) {
    return gemel::map_outer("value_of", [](const auto& element) { return value_of(element); }, x);
  } else {
    return x.unaryExpr([](const auto& element) { return value_of(element); }).eval();
  }
}

template <gemel::Real T>
auto primitive_value(const T& x) {
  if constexpr (gemel::Arithmetic<T>) {
    return x;
  } else {
    return gemel::plain_value(x);
  }
}

// An object that owns its elements: x itself if it does, and otherwise a copy.
template <class T>
decltype(auto) eval(T&& x) {
  if constexpr (std::is_same_v<gemel::Plain<T>, gemel::Bare<T>>) {
    return static_cast<T>(std::forward<T>(x));
  } else {
    return gemel::Plain<T>(x);
  }
}

// Evaluates an Eigen expression unless its elements are cheap to read as they are.
template <class T>
decltype(auto) to_ref(T&& x) {
  if constexpr (gemel::EigenObject<T> && !gemel::HoldsVarSpan<gemel::Bare<T>> &&
                !requires { requires(gemel::Bare<T>::Flags & Eigen::DirectAccessBit) != 0; }) {
    return gemel::Plain<T>(x);
  } else {
    return static_cast<T>(std::forward<T>(x));
  }
}

// f(args...), evaluated at once so that it cannot outlive them.
template <class F, class... Args>
auto make_holder(F&& f, Args&&... args) {
  return gemel::Plain<decltype(f(args...))>(f(args...));
}

template <gemel::MatrixLike T>
auto to_var_value(const T& x) {
  return var_value<Eigen::Matrix<double, gemel::rows_like<T>, gemel::cols_like<T>>>(x);
}

template <class T>
auto from_var_value(const T& x) {
  if constexpr (gemel::VarMatrix<T>) {
    return Eigen::Matrix<var, gemel::rows_like<T>, gemel::cols_like<T>>(
        gemel::var_block<gemel::rows_like<T>, gemel::cols_like<T>>(
            gemel::copy_vars(x.span()).span()));
  } else if constexpr (gemel::Array<T>) {
    return gemel::map_outer(
        "from_var_value", [](const auto& element) { return from_var_value(element); }, x);
  } else {
    return x;
  }
}

template <gemel::InstanceOf<var_value> T>
auto& adjoint_of(const T& x) {
  return x.adj();
}

// A variable with this value. In the sweep, `callback` receives it and passes its adjoint on.
template <class T, class F>
auto make_callback_var(const T& value, F callback) {
  using Result = std::conditional_t<gemel::Arithmetic<T>, var, var_value<gemel::Plain<T>>>;
  Result result(value);
  gemel::tape.on_reverse([result, callback = std::move(callback)]() mutable { callback(result); });
  return result;
}

}  // namespace stan::math
