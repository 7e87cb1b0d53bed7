// Stan's names for the elementwise constraint transforms.
#pragma once

#include <stan/math/formulas/functions/bounds.hpp>
#include <stan/math/names/bind.hpp>

namespace gemel {

template <class F, bool jacobian, class... Args>
GEMEL_INLINE auto constrain_elements(const char* function, auto& lp, const Args&... args) {
  auto result = elementwise<F>(function, args...);
  if constexpr (jacobian) {
    lp +=
        sum_elements<FunctionElement<typename F::LogJacobian, sizeof...(Args)>>(function, args...);
  }
  return result;
}

}  // namespace gemel

namespace stan::math {

auto lb_constrain(const gemel::Reals auto& x, const gemel::Reals auto& lower) {
  return gemel::elementwise<gemel::LowerBound>("lb_constrain", x, lower);
}

template <bool jacobian>
auto lb_constrain(const gemel::Reals auto& x, const gemel::Reals auto& lower,
                  gemel::Real auto& lp) {
  return gemel::constrain_elements<gemel::LowerBound, jacobian>("lb_constrain", lp, x, lower);
}

auto lb_free(const gemel::Reals auto& y, const gemel::Reals auto& lower) {
  return gemel::elementwise<gemel::LowerBound::Inverse>("lb_free", y, lower);
}

auto ub_constrain(const gemel::Reals auto& x, const gemel::Reals auto& upper) {
  return gemel::elementwise<gemel::UpperBound>("ub_constrain", x, upper);
}

template <bool jacobian>
auto ub_constrain(const gemel::Reals auto& x, const gemel::Reals auto& upper,
                  gemel::Real auto& lp) {
  return gemel::constrain_elements<gemel::UpperBound, jacobian>("ub_constrain", lp, x, upper);
}

auto ub_free(const gemel::Reals auto& y, const gemel::Reals auto& upper) {
  return gemel::elementwise<gemel::UpperBound::Inverse>("ub_free", y, upper);
}

auto lub_constrain(const gemel::Reals auto& x, const gemel::Reals auto& lower,
                   const gemel::Reals auto& upper) {
  return gemel::elementwise<gemel::TwoBounds>("lub_constrain", x, lower, upper);
}

template <bool jacobian>
auto lub_constrain(const gemel::Reals auto& x, const gemel::Reals auto& lower,
                   const gemel::Reals auto& upper, gemel::Real auto& lp) {
  return gemel::constrain_elements<gemel::TwoBounds, jacobian>("lub_constrain", lp, x, lower,
                                                               upper);
}

auto lub_free(const gemel::Reals auto& y, const gemel::Reals auto& lower,
              const gemel::Reals auto& upper) {
  return gemel::elementwise<gemel::TwoBounds::Inverse>("lub_free", y, lower, upper);
}

auto offset_multiplier_constrain(const gemel::Reals auto& x, const gemel::Reals auto& offset,
                                 const gemel::Reals auto& multiplier) {
  return gemel::elementwise<gemel::OffsetMultiplier>("offset_multiplier_constrain", x, offset,
                                                     multiplier);
}

template <bool jacobian>
auto offset_multiplier_constrain(const gemel::Reals auto& x, const gemel::Reals auto& offset,
                                 const gemel::Reals auto& multiplier, gemel::Real auto& lp) {
  return gemel::constrain_elements<gemel::OffsetMultiplier, jacobian>("offset_multiplier_constrain",
                                                                      lp, x, offset, multiplier);
}

auto offset_multiplier_free(const gemel::Reals auto& y, const gemel::Reals auto& offset,
                            const gemel::Reals auto& multiplier) {
  return gemel::elementwise<gemel::OffsetMultiplier::Inverse>("offset_multiplier_free", y, offset,
                                                              multiplier);
}

}  // namespace stan::math
