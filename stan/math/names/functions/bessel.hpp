// Stan's names for the Bessel functions of integer order.
#pragma once

#include <stan/math/formulas/functions/bessel.hpp>
#include <stan/math/names/bind.hpp>

namespace gemel {

template <class T>
concept BesselOrders = Integer<ScalarOf<T>>;

}  // namespace gemel

namespace stan::math {

auto bessel_first_kind(const gemel::BesselOrders auto& v, const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::BesselJ>("bessel_first_kind", v, x);
}

auto bessel_second_kind(const gemel::BesselOrders auto& v, const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::BesselY>("bessel_second_kind", v, x);
}

auto modified_bessel_first_kind(const gemel::BesselOrders auto& v, const gemel::Reals auto& z) {
  return gemel::elementwise<gemel::BesselI>("modified_bessel_first_kind", v, z);
}

auto modified_bessel_second_kind(const gemel::BesselOrders auto& v, const gemel::Reals auto& z) {
  return gemel::elementwise<gemel::BesselK>("modified_bessel_second_kind", v, z);
}

}  // namespace stan::math
