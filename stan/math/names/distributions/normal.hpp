// Stan's names for the normal family.
#pragma once

#include <stan/math/formulas/distributions/normal.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/normal.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto normal_lpdf(const Args&... args) {
  return gemel::log_density<gemel::Normal, propto>("normal_lpdf", args...);
}

template <gemel::Flat... Args>
auto normal_cdf(const Args&... args) {
  return gemel::cdf<gemel::Normal>("normal_cdf", args...);
}

template <gemel::Flat... Args>
auto normal_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::Normal>("normal_lcdf", args...);
}

template <gemel::Flat... Args>
auto normal_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::Normal>("normal_lccdf", args...);
}

auto normal_rng(const gemel::Flat auto& mu, const gemel::Flat auto& sigma, auto& rng) {
  return gemel::draw<gemel::NormalGenerator>("normal_rng", rng, mu, sigma);
}

template <auto propto = false, gemel::Flat... Args>
auto std_normal_lpdf(const Args&... args) {
  return gemel::log_density<gemel::StdNormal, propto>("std_normal_lpdf", args...);
}

template <gemel::Flat... Args>
auto std_normal_cdf(const Args&... args) {
  return gemel::cdf<gemel::StdNormal>("std_normal_cdf", args...);
}

template <gemel::Flat... Args>
auto std_normal_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::StdNormal>("std_normal_lcdf", args...);
}

template <gemel::Flat... Args>
auto std_normal_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::StdNormal>("std_normal_lccdf", args...);
}

double std_normal_rng(auto& rng) { return gemel::NormalGenerator::draw(rng, 0, 1); }

}  // namespace stan::math
