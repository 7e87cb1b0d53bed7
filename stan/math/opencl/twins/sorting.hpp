// Twins of the order statistics.
#pragma once

#include <stan/math/names/matrix/reductions.hpp>
#include <stan/math/names/matrix/sorting.hpp>
#include <stan/math/opencl/twins/twin.hpp>

namespace gemel::opencl {

inline auto order_by(double sign) {
  return [=](const Tree& x) {
    const Tree keys = evaluated(sign * x.values());
    return any_of(keys != keys) ? Attempt() : sorting_order(keys);
  };
}

inline auto sorted_by(double sign) {
  return [=](const Tree& x) {
    const Tree stored = evaluated(x);
    const Attempt order = order_by(sign)(stored);
    return order ? gathered(stored, *order) : Attempt();
  };
}

inline Attempt quantiles_of(const Tree& x, const Tree& probability) {
  const Tree stored = evaluated(x);
  const Tree p = probability.repeated(probability);
  const Attempt order = order_by(1)(stored);
  if (!order || x.size() == 0 || any_of(!(p >= 0.0 && p <= 1.0))) {
    return {};
  }
  const auto last = static_cast<double>(x.size() - 1);
  const Tree place = p * last;
  const Tree below = trunc(place);
  const Tree part = place - below;
  const Tree is_whole = p.is_active() ? below == last : part == 0.0;
  const Tree low = gathered(stored, gathered(*order, below + 1.0));
  const Tree high = gathered(stored, gathered(*order, below + where(is_whole, 1.0, 2.0)));
  return where(is_whole, low, (1.0 - part) * low + part * high);
}

}  // namespace gemel::opencl

namespace stan::math {

template <gemel::opencl::DeviceMatrix T>
auto sort_asc(const T& x) {
  using namespace gemel::opencl;
  return vector_twin<MovedScalar<T>>(
      "sort_asc", sorted_by(1), [](const auto& v) { return math::sort_asc(v); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto sort_desc(const T& x) {
  using namespace gemel::opencl;
  return vector_twin<MovedScalar<T>>(
      "sort_desc", sorted_by(-1), [](const auto& v) { return math::sort_desc(v); }, x);
}

auto sort_indices_asc(const gemel::opencl::DeviceMatrix auto& x) {
  using namespace gemel::opencl;
  return twin<Expression<int>>(
      "sort_indices_asc", order_by(1),
      [](const auto& m) { return math::sort_indices_asc(host_column(m)); },
      as_column("sort_indices_asc", x));
}

auto sort_indices_desc(const gemel::opencl::DeviceMatrix auto& x) {
  using namespace gemel::opencl;
  return twin<Expression<int>>(
      "sort_indices_desc", order_by(-1),
      [](const auto& m) { return math::sort_indices_desc(host_column(m)); },
      as_column("sort_indices_desc", x));
}

int rank(const gemel::opencl::DeviceMatrix auto& x, int s) {
  using namespace gemel::opencl;
  const auto smaller = twin<double>(
      "rank",
      [&](const Tree& t) {
        return s < 1 || s > t.size() ? Attempt() : reduced(t < t.block(s - 1, 0, 1, 1));
      },
      [&](const auto& m) { return math::rank(m, s); }, as_column("rank", x));
  return gemel::checked_int("rank", static_cast<std::int64_t>(smaller));
}

template <gemel::Container T, gemel::Container P>
  requires gemel::opencl::DeviceOperands<T, P>
auto quantile(const T& x, const P& p) {
  using namespace gemel::opencl;
  return twin<Computed<T, P>>(
      "quantile", quantiles_of,
      [](const auto& m, const auto& q) { return math::quantile(host_column(m), host_column(q)); },
      as_column("quantile", x), as_column("quantile", p));
}

template <gemel::opencl::DeviceMatrix T, gemel::Real P>
auto quantile(const T& x, const P& p) {
  using namespace gemel::opencl;
  return twin<gemel::ResultScalar<T, P>>(
      "quantile", quantiles_of,
      [](const auto& m, const P& q) { return math::quantile(host_column(m), q); },
      as_column("quantile", x), p);
}

}  // namespace stan::math
