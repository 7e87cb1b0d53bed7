// Reverse-mode matrices for the device.
#pragma once

#include <stan/math/opencl/matrix_cl.hpp>

#include <optional>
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
  };
  vari_type* vi_ = nullptr;

  var_value() = default;

  var_value(const matrix_cl<double>& values)  // NOLINT(google-explicit-constructor)
      : Shape(values), vi_(gemel::tape.make<vari_type>(values, std::nullopt)) {}

  var_value(const gemel::opencl::Staged& x)  // NOLINT(google-explicit-constructor)
      : var_value(matrix_cl<double>(x, x.span.data)) {
    gemel::tape.on_reverse([self = *this, slots = x.span.slots] {
      if (const auto adjoint = self.take_adjoint()) {
        const gemel::Scratch scratch;
        gemel::add_to_adjoints(slots, adjoint->host_span().data, self.size());
      }
    });
  }

  const matrix_cl<double>& val() const { return vi_->val_; }

  // Zeros until something flows in.
  matrix_cl<double> adj() const {
    return vi_->adj_ ? *vi_->adj_ : matrix_cl<double>(*this, std::vector<double>(size()).data());
  }

  // For the step that made this variable. Taking the adjoint clears it for another sweep.
  std::optional<matrix_cl<double>> take_adjoint() const { return std::exchange(vi_->adj_, {}); }
};

}  // namespace stan::math

namespace gemel::opencl {

using DeviceVar = stan::math::var_value<matrix_cl<double>>;

}
