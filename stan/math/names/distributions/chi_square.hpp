// Stan's names for the chi-square family.
#pragma once

#include <stan/math/formulas/distributions/chi_square.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/gamma.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto chi_square_lpdf(const Args&... args) {
  return gemel::log_density<gemel::ChiSquare, propto>("chi_square_lpdf", args...);
}

template <gemel::Flat... Args>
auto chi_square_cdf(const Args&... args) {
  return gemel::cdf<gemel::ChiSquare>("chi_square_cdf", args...);
}

template <gemel::Flat... Args>
auto chi_square_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::ChiSquare>("chi_square_lcdf", args...);
}

template <gemel::Flat... Args>
auto chi_square_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::ChiSquare>("chi_square_lccdf", args...);
}

auto chi_square_rng(const gemel::Flat auto& nu, auto& rng) {
  return gemel::draw<gemel::ChiSquareGenerator>("chi_square_rng", rng, nu);
}

template <auto propto = false, gemel::Flat... Args>
auto inv_chi_square_lpdf(const Args&... args) {
  return gemel::log_density<gemel::InvChiSquare, propto>("inv_chi_square_lpdf", args...);
}

template <gemel::Flat... Args>
auto inv_chi_square_cdf(const Args&... args) {
  return gemel::cdf<gemel::InvChiSquare>("inv_chi_square_cdf", args...);
}

template <gemel::Flat... Args>
auto inv_chi_square_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::InvChiSquare>("inv_chi_square_lcdf", args...);
}

template <gemel::Flat... Args>
auto inv_chi_square_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::InvChiSquare>("inv_chi_square_lccdf", args...);
}

auto inv_chi_square_rng(const gemel::Flat auto& nu, auto& rng) {
  return gemel::draw<gemel::InvChiSquareGenerator>("inv_chi_square_rng", rng, nu);
}

template <auto propto = false, gemel::Flat... Args>
auto scaled_inv_chi_square_lpdf(const Args&... args) {
  return gemel::log_density<gemel::ScaledInvChiSquare, propto>("scaled_inv_chi_square_lpdf",
                                                               args...);
}

template <gemel::Flat... Args>
auto scaled_inv_chi_square_cdf(const Args&... args) {
  return gemel::cdf<gemel::ScaledInvChiSquare>("scaled_inv_chi_square_cdf", args...);
}

template <gemel::Flat... Args>
auto scaled_inv_chi_square_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::ScaledInvChiSquare>("scaled_inv_chi_square_lcdf", args...);
}

template <gemel::Flat... Args>
auto scaled_inv_chi_square_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::ScaledInvChiSquare>("scaled_inv_chi_square_lccdf", args...);
}

auto scaled_inv_chi_square_rng(const gemel::Flat auto& nu, const gemel::Flat auto& s, auto& rng) {
  return gemel::draw<gemel::ScaledInvChiSquareGenerator>("scaled_inv_chi_square_rng", rng, nu, s);
}

}  // namespace stan::math
