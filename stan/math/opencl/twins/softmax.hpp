// Twins of log_sum_exp and the functions that normalise by it.
#pragma once

#include <stan/math/names/functions/log_mix.hpp>
#include <stan/math/names/matrix/softmax.hpp>
#include <stan/math/opencl/twins/twin.hpp>

namespace gemel::opencl {

// Each column about its largest element. As on the CPU, the other terms are summed apart from its
// 1, so that a logarithm near 0 keeps its relative accuracy.
class Logits {
 public:
  // Nothing if a column is empty, or its largest element is not finite.
  static std::optional<Logits> of(const Tree& x) {
    const Tree stored = evaluated(x);
    const Tree top = reduced(stored.values(), Over::each_column, Combine::greatest);
    return any_of(!(abs(top) < inf)) ? std::nullopt : std::optional(Logits(stored, top));
  }

  Tree log_sum_exp() const { return with_gradient(top_ + log1p(rest_)); }
  Tree log_softmax() const { return (x_ - top_) - with_gradient(log1p(rest_)); }

  Tree softmax() const {
    const Tree y = evaluated(shares());
    if (!x_.is_active()) {
      return y;
    }
    return recorded(y, [*this, y](const Tree& adjoint) {
      // A shift of the adjoints changes nothing; this one avoids cancellation near a vertex.
      const Tree shifted =
          adjoint - reduced(where(is_top(), adjoint, -inf), Over::each_column, Combine::greatest);
      pull_back(x_, y * (shifted - reduced(y * shifted, Over::each_column)));
    });
  }

 private:
  Logits(const Tree& x, const Tree& top)
      : x_(x),
        top_(top),
        rest_(reduced(where(is_top(), 0.0, terms()), Over::each_column) +
              (reduced(is_top(), Over::each_column) - 1.0)) {
    rest_ = evaluated(rest_);
  }

  Tree is_top() const { return x_.values() == top_; }
  Tree terms() const { return exp(x_.values() - top_); }
  Tree shares() const { return terms() / (1.0 + rest_); }

  // For a row that differs from log_sum_exp by a constant.
  Tree with_gradient(const Tree& row) const {
    if (!x_.is_active()) {
      return evaluated(row);
    }
    return recorded(row, [*this](const Tree& adjoint) { pull_back(x_, adjoint * shares()); });
  }

  Tree x_;
  Tree top_;
  Tree rest_;
};

inline auto from_logits(Tree (Logits::*result)() const) {
  return [=](const Tree& x) {
    const std::optional<Logits> logits = Logits::of(x);
    return logits ? (*logits.*result)() : Attempt();
  };
}

// A template, so that a program compiles the formula only if it calls this.
template <class Component = MixtureComponent>
Attempt log_mixture_of(const Tree& theta, const Tree& lambda) {
  if (theta.size() != lambda.size() ||
      any_of(!(theta >= 0.0 && theta <= 1.0 && lambda == lambda))) {
    return {};
  }
  const Tree shift =
      reduced(where(theta > 0.0, lambda.values(), -inf), Over::all, Combine::greatest);
  if (!std::isfinite(shift.number())) {
    return {};
  }
  return shift + log(reduced(call<Component>("log_mix", theta, lambda, shift)));
}

}  // namespace gemel::opencl

namespace stan::math {

template <gemel::opencl::DeviceMatrix T>
auto log_sum_exp(const T& x) {
  using namespace gemel::opencl;
  return twin<gemel::ResultScalar<T>>(
      "log_sum_exp.container",
      [](const Tree& t) { return from_logits(&Logits::log_sum_exp)(t.reshaped({t.size(), 1})); },
      [](const auto& m) { return math::log_sum_exp(m); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto softmax(const T& x) {
  using namespace gemel::opencl;
  return vector_twin<gemel::ResultScalar<T>>(
      "softmax", from_logits(&Logits::softmax), [](const auto& v) { return math::softmax(v); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto log_softmax(const T& x) {
  using namespace gemel::opencl;
  return vector_twin<gemel::ResultScalar<T>>(
      "log_softmax", from_logits(&Logits::log_softmax),
      [](const auto& v) { return math::log_softmax(v); }, x);
}

template <gemel::Container Theta, gemel::Container Lambda>
  requires gemel::opencl::DeviceOperands<Theta, Lambda>
auto log_mix(const Theta& theta, const Lambda& lambda) {
  using namespace gemel::opencl;
  return twin<gemel::ResultScalar<Theta, Lambda>>(
      "log_mix.weights", log_mixture_of<>,
      [](const auto& a, const auto& b) { return math::log_mix(host_column(a), host_column(b)); },
      as_column("log_mix", theta), as_column("log_mix", lambda));
}

}  // namespace stan::math
