// What the distributions that compute either tail with one function have in common.
#pragma once

#include <stan/math/formulas/element.hpp>

namespace gemel {

// `point`, unless the count is `below` the support or has `passed` its last value.
auto clip_count_tail(Tail tail, const auto& below, const auto& passed, const auto& point) {
  const auto edge =
      select(below, tail == Tail::lower ? -inf : 0.0, tail == Tail::lower ? 0.0 : -inf);
  return unpack(
      [&](const auto&, const auto&... partial) {
        return select(below || passed, bundle(edge, (void(partial), 0.0)...), point);
      },
      point);
}

// Gives a distribution D its lcdf and lccdf from D::log_tail<use>(tail, x...).
template <class D>
struct FromLogTail {
  template <Use use, class... X>
  static auto lcdf(X... x) {
    return D::template log_tail<use>(Tail::lower, x...);
  }

  template <Use use, class... X>
  static auto lccdf(X... x) {
    return D::template log_tail<use>(Tail::upper, x...);
  }
};

}  // namespace gemel
