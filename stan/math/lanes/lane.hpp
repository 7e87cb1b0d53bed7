// What a lane is, and which lane holds the result when two meet.
//
// A base lane is double, host::Pack or opencl::Traced. A Dual of a lane is a lane too. Where
// duals of different depth meet, the shallower is a constant to the deeper one's outer level.
#pragma once

#include <stan/math/lanes/bundle.hpp>

#include <algorithm>
#include <type_traits>

namespace stan::math {
template <class T>
struct fvar;
}

namespace gemel {

template <class T>
using Dual = stan::math::fvar<T>;

// Each number type that can sit at the bottom of a Dual sets this.
template <class T>
inline constexpr bool is_base_lane = std::is_arithmetic_v<T>;

namespace detail {

template <class T>
struct Nesting {
  static constexpr int depth = 0;
  using Base = T;
};

template <class T>
struct Nesting<Dual<T>> {
  static constexpr int depth = Nesting<T>::depth + 1;
  using Base = typename Nesting<T>::Base;
};

}  // namespace detail

template <class... T>
inline constexpr int dual_depth = std::max({0, detail::Nesting<T>::depth...});

template <class T>
using BaseLane = typename detail::Nesting<T>::Base;

template <class T>
concept Lane = is_base_lane<BaseLane<T>>;

namespace detail {

template <class A, class B>
struct Join;

template <class A, class B>
auto join_pair() {
  if constexpr (is_bundle<B>) {
    return std::type_identity<typename Join<B, A>::type>{};
  } else if constexpr (dual_depth<A> > dual_depth<B>) {
    return std::type_identity<Dual<typename Join<typename A::Scalar, B>::type>>{};
  } else if constexpr (dual_depth<B> > dual_depth<A>) {
    return std::type_identity<Dual<typename Join<A, typename B::Scalar>::type>>{};
  } else if constexpr (dual_depth<A> > 0) {
    return std::type_identity<Dual<typename Join<typename A::Scalar, typename B::Scalar>::type>>{};
  } else if constexpr (std::is_arithmetic_v<A>) {
    return std::type_identity<std::conditional_t<std::is_arithmetic_v<B>, double, B>>{};
  } else {
    return std::type_identity<A>{};
  }
}

template <class A, class B>
struct Join : decltype(join_pair<A, B>()) {};

template <class... A, class B>
struct Join<Bundle<A...>, B> {
  using type = Bundle<typename Join<A, B>::type...>;
};

template <class... A, class... B>
struct Join<Bundle<A...>, Bundle<B...>> {
  using type = Bundle<typename Join<A, B>::type...>;
};

template <class... T>
struct JoinAll {
  using type = double;
};

template <class A, class... Rest>
struct JoinAll<A, Rest...> : Join<A, typename JoinAll<Rest...>::type> {};

}  // namespace detail

// The narrowest type that holds each of T. Bundles join member by member.
template <class... T>
using Common = typename detail::JoinAll<std::remove_cvref_t<T>...>::type;

// Converts a lane or a bundle to a wider one.
template <class To, class From>
GEMEL_INLINE constexpr To widen(const From& x) {
  if constexpr (std::is_same_v<To, From>) {
    return x;
  } else if constexpr (is_bundle<To>) {
    return with_indices<To::size>(
        [&](auto... i) { return bundle(widen<std::tuple_element_t<i, To>>(get<i>(x))...); });
  } else if constexpr (dual_depth<To> == 0) {
    return static_cast<To>(x);
  } else if constexpr (dual_depth<To> == dual_depth<From>) {
    return To(widen<typename To::Scalar>(x.val_), widen<typename To::Scalar>(x.d_));
  } else {
    return To(widen<typename To::Scalar>(x), widen<typename To::Scalar>(0.0));
  }
}

// Calls f on each base-lane number in `first`, with its counterparts in `rest`.
template <class F, class First, class... Rest>
GEMEL_INLINE constexpr void for_each_leaf(F&& f, First& first, Rest&... rest) {
  using T = std::remove_const_t<First>;
  if constexpr (is_bundle<T>) {
    for_indices<T::size>([&](auto i) { for_each_leaf(f, get<i>(first), get<i>(rest)...); });
  } else if constexpr (dual_depth<T> > 0) {
    for_each_leaf(f, first.val_, rest.val_...);
    for_each_leaf(f, first.d_, rest.d_...);
  } else {
    f(first, rest...);
  }
}

// The value without any tangent.
template <class T>
GEMEL_INLINE constexpr const auto& primal(const T& x) {
  if constexpr (dual_depth<T> > 0) {
    return primal(x.val_);
  } else {
    return x;
  }
}

// The value one level below `depth`; a shallower lane is already there.
template <int depth, class T>
GEMEL_INLINE constexpr auto peel(const T& x) {
  if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<double>(x);
  } else if constexpr (depth > 0 && dual_depth<T> == depth) {
    return x.val_;
  } else {
    return x;
  }
}

}  // namespace gemel
