// The seam between Stan's names and the OpenCL layer.
#pragma once

#include <stan/math/opencl/categorical_glm.hpp>
#include <stan/math/opencl/cholesky.hpp>
#include <stan/math/opencl/glm.hpp>
#include <stan/math/opencl/map.hpp>
#include <stan/math/opencl/ordinal.hpp>
#include <stan/math/opencl/product.hpp>
#include <stan/math/opencl/sum.hpp>

// Generated code never indexes a matrix_cl, so CmdStan's headers for that are left out.
#define STAN_MODEL_INDEXING_ASSIGN_CL_HPP
#define STAN_MODEL_INDEXING_RVALUE_CL_HPP

namespace gemel::opencl {

// An array has no shape of its own in a map, and takes that of the other arguments.
template <class E, class T, class... Args>
decltype(auto) fitted_on_device(const char* function, const T& x, const Args&... args) {
  if constexpr (Array<T>) {
    const auto [rows, cols] = common_shape<E>(function, args...);
    auto copy = on_device(x);
    const auto& giver = shape_giver(args...);
    if constexpr (OnDevice<decltype(giver)>) {
      static_cast<Shape&>(copy) = giver.shape();
    } else {
      static_cast<Shape&>(copy) = Shape(rows, cols, RowVector<Bare<decltype(giver)>>);
    }
    return copy;
  } else {
    return on_device(x);
  }
}

template <class T>
concept ContiguousList = Array<T> || (Vector<T> && (T::Flags & Eigen::DirectAccessBit) != 0 &&
                                      T::InnerStrideAtCompileTime == 1);

// A call reaches these when any of its arguments is on the device. The others follow it there.
// lazy_map and lazy_sum come with the expressions that need them, from generator/expression.hpp.
struct Drivers {
  template <class E, class... Args>
  static auto map(const char* function, const Args&... args) {
    if constexpr ((Lazy<Args> || ...)) {
      return lazy_map<E>(function, args...);
    } else {
      return opencl::map<E>(function, fitted_on_device<E>(function, args, args...)...);
    }
  }

  template <class E, bool propto, class... Args>
  GEMEL_INLINE static auto sum(const char* function, const Args&... args) {
    if constexpr ((Lazy<Args> || ...)) {
      return lazy_sum<E, propto>(function, args...);
    } else {
      return opencl::sum<E, propto>(function, on_device(args)...);
    }
  }

  template <class E, bool propto>
  static auto glm(const char* function, const auto&... args) {
    return opencl::glm<E, propto>(function, on_device(args)...);
  }

  template <bool propto>
  static auto categorical_glm(const auto&... args) {
    return opencl::categorical_glm<propto>(on_device(args)...);
  }

  template <class E, bool propto>
  static auto ordinal(const auto& cuts, const auto&... args) {
    return opencl::ordinal<E, propto>(cuts, on_device(args)...);
  }

  template <int R, int C, class T>
  static auto on_host(const T& x) {
    const auto& stored = on_device(x);
    auto view = opencl::on_host<R, C>(stored);
    if constexpr (Lazy<T> && !Active<T>) {
      return decltype(view)(lasting_span(view).data, view.rows(), view.cols());
    } else {
      return view;
    }
  }

  static auto copy_to_host(const auto& x) { return stan::math::from_matrix_cl(x); }

  static auto product(const char* function, const auto& a, const auto& b) {
    return opencl::product(function, on_device(a), on_device(b));
  }

  static auto cholesky(const char* function, const auto& a) {
    return opencl::cholesky(function, on_device(a));
  }
};

}  // namespace gemel::opencl

// stanc's code assigns this result or passes it to a density at once, so it needs no copy. Gemel's
// own calls come before this overload, and do not see it.
#ifdef GEMEL_STANC_CODE_ONLY
namespace stan::math {

template <gemel::Flat T>
  requires gemel::Container<T> && (!gemel::Active<T>) && gemel::opencl::ContiguousList<T>
GEMEL_INLINE gemel::opencl::Lent<gemel::ScalarOf<T>> to_matrix_cl(const T& x) {
  return {gemel::opencl::shape_like(x), gemel::span_of(x)};
}

}  // namespace stan::math
#endif
