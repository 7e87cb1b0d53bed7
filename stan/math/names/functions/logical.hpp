// Comparisons and tests, which give 0 or 1.
#pragma once

#include <stan/math/cpu/scalar.hpp>

namespace stan::math {

int logical_eq(const gemel::Real auto& x, const gemel::Real auto& y) {
  return gemel::plain_value(x) == gemel::plain_value(y);
}

int logical_neq(const gemel::Real auto& x, const gemel::Real auto& y) {
  return gemel::plain_value(x) != gemel::plain_value(y);
}

int logical_lt(const gemel::Real auto& x, const gemel::Real auto& y) {
  return gemel::plain_value(x) < gemel::plain_value(y);
}

int logical_lte(const gemel::Real auto& x, const gemel::Real auto& y) {
  return gemel::plain_value(x) <= gemel::plain_value(y);
}

int logical_gt(const gemel::Real auto& x, const gemel::Real auto& y) {
  return gemel::plain_value(x) > gemel::plain_value(y);
}

int logical_gte(const gemel::Real auto& x, const gemel::Real auto& y) {
  return gemel::plain_value(x) >= gemel::plain_value(y);
}

bool as_bool(const gemel::Real auto& x) { return gemel::plain_value(x) != 0; }

int logical_negation(const gemel::Real auto& x) { return !as_bool(x); }

int logical_and(const gemel::Real auto& x, const gemel::Real auto& y) {
  return as_bool(x) && as_bool(y);
}

int logical_or(const gemel::Real auto& x, const gemel::Real auto& y) {
  return as_bool(x) || as_bool(y);
}

int is_nan(const gemel::Real auto& x) { return std::isnan(gemel::plain_value(x)); }

int is_inf(const gemel::Real auto& x) { return std::isinf(gemel::plain_value(x)); }

}  // namespace stan::math
