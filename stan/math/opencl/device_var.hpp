// Reverse-mode matrices for the device.
#pragma once

#include <stan/math/opencl/matrix_cl.hpp>

#include <optional>
#include <stdexcept>
#include <vector>

namespace gemel::opencl {

using stan::math::matrix_cl;

// What to_matrix_cl makes of a host container of vars. Nothing moves until a kernel needs it, and
// a density's partials come straight back to the host's tape.
struct Staged : Shape {
  using Scalar = var;
  using Drivers = opencl::Drivers;
  VarSpan span;
};

inline void add_adjoint(const Staged& x, const matrix_cl<double>& increment) {
  const Scratch scratch;
  add_to_adjoints(x.span.slots, increment.host_span().data, x.size());
}

// An expression of the kernel generator, which has not run yet.
template <class T>
concept Lazy = OnDevice<T> && requires(const T& x) { x.tree(); };

}  // namespace gemel::opencl

namespace stan::math {

// A handle to values and adjoints that stay on the device between operations.
template <>
class var_value<matrix_cl<double>> : public gemel::opencl::Shape {
 public:
  using value_type = matrix_cl<double>;
  using Scalar = var;
  using Drivers = gemel::opencl::Drivers;

  struct vari_type {
    matrix_cl<double> val_;
    std::optional<matrix_cl<double>> adj_;  // none until something flows in
    bool passed_on = false;                 // by the step that made this variable
    std::vector<matrix_cl<double>> kept{};  // otherwise, the adjoint from each sweep
    var keeps = 0.0;                        // its adjoint is 0 once the tape's have been reset
  };
  vari_type* vi_ = nullptr;

  var_value() = default;

  var_value(const matrix_cl<double>& values)  // NOLINT(google-explicit-constructor)
      : Shape(values), vi_(gemel::tape.make<vari_type>(values, std::nullopt)) {
    gemel::tape.on_reverse([vi = vi_] {
      if (std::exchange(vi->keeps.adj(), 1) == 0) {
        vi->kept.clear();
      }
      if (auto adjoint = std::exchange(vi->adj_, {})) {
        vi->kept.push_back(*std::move(adjoint));
      }
    });
  }

  var_value(const gemel::opencl::Staged& x)  // NOLINT(google-explicit-constructor)
      : var_value(matrix_cl<double>(x, x.span.data)) {
    gemel::tape.on_reverse([self = *this, x] {
      if (const auto adjoint = self.take_adjoint()) {
        add_adjoint(x, *adjoint);
      }
    });
  }

  const matrix_cl<double>& val() const { return vi_->val_; }

  // After a sweep, for a variable that was made from a matrix_cl.
  matrix_cl<double> adj() const {
    if (vi_->passed_on) {
      throw std::logic_error(
          "adj: this device variable has passed its adjoint on to those that it was made from");
    }
    std::vector<matrix_cl<double>> parts(
        vi_->kept.begin(), vi_->keeps.adj() == 0 ? vi_->kept.begin() : vi_->kept.end());
    if (vi_->adj_) {  // from a nested scope's sweep
      parts.push_back(*vi_->adj_);
    }
    if (parts.size() == 1) {
      return parts.front().reshaped(*this);
    }
    const gemel::Scratch scratch;
    Eigen::MatrixXd total = Eigen::MatrixXd::Zero(rows(), cols());
    for (const matrix_cl<double>& part : parts) {
      total += part.host_span().matrix();
    }
    return {*this, total.data()};
  }

  // For the step that made this variable. Taking the adjoint clears it for another sweep.
  std::optional<matrix_cl<double>> take_adjoint() const {
    vi_->passed_on = true;
    return std::exchange(vi_->adj_, {});
  }
};

}  // namespace stan::math

namespace gemel::opencl {

using DeviceVar = stan::math::var_value<matrix_cl<double>>;

}
