// Stan's names for compositions of log and exp.
#pragma once

#include <stan/math/formulas/functions/log_exp.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

auto log1m(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Log1m>("log1m", x); }

auto inv_logit(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::InvLogit>("inv_logit", x);
}

auto logit(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Logit>("logit", x); }

auto log1p_exp(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::Log1pExp>("log1p_exp", x);
}

auto log1m_exp(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::Log1mExp>("log1m_exp", x);
}

auto log_inv_logit(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::LogInvLogit>("log_inv_logit", x);
}

auto log1m_inv_logit(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::Log1mInvLogit>("log1m_inv_logit", x);
}

auto log_sum_exp(const gemel::Reals auto& x, const gemel::Reals auto& y) {
  return gemel::elementwise<gemel::LogSumExp>("log_sum_exp", x, y);
}

auto log_diff_exp(const gemel::Reals auto& x, const gemel::Reals auto& y) {
  return gemel::elementwise<gemel::LogDiffExp>("log_diff_exp", x, y);
}

auto log_inv_logit_diff(const gemel::Reals auto& x, const gemel::Reals auto& y) {
  return gemel::elementwise<gemel::LogInvLogitDiff>("log_inv_logit_diff", x, y);
}

auto inv_cloglog(const gemel::Reals auto& x) {
  return gemel::elementwise<gemel::InvCloglog>("inv_cloglog", x);
}

auto binary_log_loss(const gemel::Reals auto& y, const gemel::Reals auto& y_hat) {
  return gemel::elementwise<gemel::BinaryLogLoss>("binary_log_loss", y, y_hat);
}

}  // namespace stan::math
