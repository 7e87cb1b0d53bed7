// Stan's names for the Student t distribution.
#pragma once

#include <stan/math/formulas/distributions/student_t.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/random/draw.hpp>
#include <stan/math/random/student_t.hpp>

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto student_t_lpdf(const Args&... args) {
  return gemel::log_density<gemel::StudentT, propto>("student_t_lpdf", args...);
}

template <gemel::Flat... Args>
auto student_t_cdf(const Args&... args) {
  return gemel::cdf<gemel::StudentT>("student_t_cdf", args...);
}

template <gemel::Flat... Args>
auto student_t_lcdf(const Args&... args) {
  return gemel::log_cdf<gemel::StudentT>("student_t_lcdf", args...);
}

template <gemel::Flat... Args>
auto student_t_lccdf(const Args&... args) {
  return gemel::log_ccdf<gemel::StudentT>("student_t_lccdf", args...);
}

auto student_t_rng(const gemel::Flat auto& nu, const gemel::Flat auto& mu,
                   const gemel::Flat auto& sigma, auto& rng) {
  return gemel::draw<gemel::StudentTGenerator>("student_t_rng", rng, nu, mu, sigma);
}

}  // namespace stan::math
