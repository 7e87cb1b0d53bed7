// Forward mode through a solver. A problem in duals D is one of twice the size in D::Scalar, with
// each value followed by its tangent.
#pragma once

#include <stan/math/solvers/bound_system.hpp>

namespace gemel {

template <Forward D, class X>
auto split_duals(const X& x) {
  const Plain<X>& plain = x;
  StateLike<X, typename D::Scalar> parts(2 * plain.size());
  for (Index i = 0; i < std::ssize(plain); ++i) {
    const D element = widen<D>(plain[i]);
    parts[2 * i] = element.val_;
    parts[2 * i + 1] = element.d_;
  }
  return parts;
}

template <Forward D, class X>
auto join_duals(const X& parts) {
  using T = typename D::Scalar;
  StateLike<X, D> x(parts.size() / 2);
  for (Index i = 0; i < std::ssize(x); ++i) {
    x[i] = D(widen<T>(parts[2 * i]), widen<T>(parts[2 * i + 1]));
  }
  return x;
}

// The autodiff scalars of the arguments, split.
template <Forward D, class... Args>
auto split_parameters(const Args&... args) {
  std::vector<D> all;
  map_arguments([&](const auto& x) { return all.emplace_back(widen<D>(x)); }, args...);
  return split_duals<D>(all);
}

// call(t, x, args...) as a function of t, a split x and split parameters.
template <class Call, class... Args>
auto doubled_call(const Call& call, const Args&... args) {
  return [&]<class T, class X, class P>(const T& t, const X& x, const P& parameters) {
    using D = Dual<ResultScalar<T, X, P>>;
    const std::vector<D> duals = join_duals<D>(parameters);
    const D* next = duals.data();
    return std::apply(
        [&](const auto&... each) { return split_duals<D>(call(t, join_duals<D>(x), each...)); },
        map_arguments([&](const auto&) { return *next++; }, args...));
  };
}

// call(t, x, args...) one level below D, with no tangent.
template <Forward D, class Call, class T, class X, class... Args>
auto call_on_values(const Call& call, const T& t, const X& x, const Args&... args) {
  const auto value = [](const auto& s) { return widen<D>(s).val_; };
  return std::apply([&](const auto&... each) { return stan::math::eval(call(each...)); },
                    map_arguments(value, t, x, args...));
}

}  // namespace gemel
