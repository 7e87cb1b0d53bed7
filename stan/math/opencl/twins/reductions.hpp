// Twins of the reductions and of the running sum.
#pragma once

#include <stan/math/names/matrix/dot_products.hpp>
#include <stan/math/names/matrix/norms.hpp>
#include <stan/math/names/matrix/products.hpp>
#include <stan/math/opencl/twins/twin.hpp>

#include <limits>

namespace gemel::opencl {

// Doubles hold the sums and products of ints exactly for as long as an int could.
inline Attempt unless_ints_overflow(const Tree& x, const Tree& result) {
  const bool overflows =
      x.holds_ints() && any_of(!(abs(result) <= double{std::numeric_limits<int>::max()}));
  return overflows ? Attempt() : result;
}

inline Attempt extreme_of(const Tree& x, Combine combine) {
  return x.holds_ints() && x.size() == 0 ? Attempt() : reduced(x, Over::all, combine);
}

// The CPU rescales squares that would overflow or vanish.
inline Attempt ordinary_squares(const Tree& x) {
  const Tree squares = reduced(x * x);
  return squares.number() > 1e-280 && squares.number() < 1e280 ? squares : Attempt();
}

inline Attempt length_of(const Tree& x) {
  const Attempt squares = ordinary_squares(x);
  return squares ? sqrt(*squares) : Attempt();
}

// The deviations sum to 0, so the mean needs no gradient.
inline Attempt deviation_of(const Tree& x) {
  const Tree stored = evaluated(x);
  const auto count = static_cast<double>(x.size());
  const Attempt length = length_of(stored - reduced(stored.values()) / count);
  return length ? *length / std::sqrt(count - 1) : Attempt();
}

inline auto dots_over(Over over) {
  return [=](const Tree& a, const Tree& b) {
    return have_same_size(a, b) ? reduced(a * b, over) : Attempt();
  };
}

}  // namespace gemel::opencl

namespace stan::math {

template <gemel::opencl::DeviceMatrix T>
auto max(const T& x) {
  using namespace gemel::opencl;
  return twin<MovedScalar<T>>(
      "max", [](const Tree& t) { return extreme_of(t, Combine::greatest); },
      [](const auto& m) { return math::max(host_sequence<MovedScalar<T>>(m)); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto min(const T& x) {
  using namespace gemel::opencl;
  return twin<MovedScalar<T>>(
      "min", [](const Tree& t) { return extreme_of(t, Combine::least); },
      [](const auto& m) { return math::min(host_sequence<MovedScalar<T>>(m)); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto prod(const T& x) {
  using namespace gemel::opencl;
  return twin<MovedScalar<T>>(
      "prod",
      [](const Tree& t) {
        return unless_ints_overflow(t, reduced(t, Over::all, Combine::product));
      },
      [](const auto& m) { return math::prod(host_sequence<MovedScalar<T>>(m)); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto cumulative_sum(const T& x) {
  using namespace gemel::opencl;
  return vector_twin<MovedScalar<T>>(
      "cumulative_sum", [](const Tree& t) { return unless_ints_overflow(t, scanned(t)); },
      [](const auto& v) { return math::cumulative_sum(host_sequence<MovedScalar<T>>(v)); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto norm2(const T& x) {
  return gemel::opencl::twin<gemel::ResultScalar<T>>(
      "norm2", gemel::opencl::length_of, [](const auto& m) { return math::norm2(m); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto sd(const T& x) {
  return gemel::opencl::twin<gemel::ResultScalar<T>>(
      "sd", gemel::opencl::deviation_of, [](const auto& m) { return math::sd(m); }, x);
}

template <gemel::Container X, gemel::Container Y>
  requires gemel::opencl::DeviceOperands<X, Y>
auto distance(const X& x, const Y& y) {
  using namespace gemel::opencl;
  return twin<gemel::ResultScalar<X, Y>>(
      "distance",
      [](const Tree& a, const Tree& b) {
        return have_same_size(a, b) ? length_of(a - b) : Attempt();
      },
      [](const auto& a, const auto& b) { return math::distance(host_column(a), host_column(b)); },
      as_column("distance", x), as_column("distance", y));
}

template <gemel::opencl::DeviceMatrix T>
auto trace(const T& x) {
  using namespace gemel::opencl;
  return twin<gemel::ResultScalar<T>>(
      "trace", [](const Tree& t) { return reduced(t.diagonal()); },
      [](const auto& m) { return math::trace(m); }, x);
}

template <gemel::Container A, gemel::Container B>
  requires gemel::opencl::DeviceOperands<A, B>
auto trace_dot(const A& a, const B& b) {
  using namespace gemel::opencl;
  return twin<gemel::ResultScalar<A, B>>(
      "trace_dot",
      [](const Tree& x, const Tree& y) { return dots_over(Over::all)(x.transposed(), y); },
      [](const auto& x, const auto& y) { return math::trace_dot(x, y); }, a, b);
}

template <gemel::Container A, gemel::Container B>
  requires gemel::opencl::DeviceOperands<A, B>
auto rows_dot_product(const A& a, const B& b) {
  using namespace gemel::opencl;
  return twin<Computed<A, B>>(
      "rows_dot_product", dots_over(Over::each_row),
      [](const auto& x, const auto& y) { return math::rows_dot_product(x, y); }, a, b);
}

template <gemel::Container A, gemel::Container B>
  requires gemel::opencl::DeviceOperands<A, B>
auto columns_dot_product(const A& a, const B& b) {
  using namespace gemel::opencl;
  return twin<Computed<A, B>>(
      "columns_dot_product", dots_over(Over::each_column),
      [](const auto& x, const auto& y) { return math::columns_dot_product(x, y); }, a, b);
}

template <gemel::opencl::DeviceMatrix T>
auto rows_dot_self(const T& x) {
  using namespace gemel::opencl;
  return twin<Computed<T>>(
      "rows_dot_self", [](const Tree& t) { return reduced(t * t, Over::each_row); },
      [](const auto& m) { return math::rows_dot_self(m); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto columns_dot_self(const T& x) {
  using namespace gemel::opencl;
  return twin<Computed<T>>(
      "columns_dot_self", [](const Tree& t) { return reduced(t * t, Over::each_column); },
      [](const auto& m) { return math::columns_dot_self(m); }, x);
}

}  // namespace stan::math
