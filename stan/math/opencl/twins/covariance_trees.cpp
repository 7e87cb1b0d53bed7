#ifndef GEMEL_OPENCL_TWINS_COVARIANCE_TREES_CPP
#define GEMEL_OPENCL_TWINS_COVARIANCE_TREES_CPP
#include <stan/math/opencl/twins/covariance_trees.hpp>

#include <stan/math/cpu/handover.hpp>
#include <stan/math/opencl/twins/algebra.hpp>

#include <map>
#include <string_view>

namespace gemel::opencl {
namespace detail {

inline Tree table_tree(const host::DenseOperand& x) {
  const Shape shape = Shape::of_matrix(x.rows, x.cols);
  return x.slots ? Tree(DeviceVar(Staged{shape, {x, *x.slots}}))
                 : Tree(matrix_cl<double>(shape, x.data));
}

inline Tree lone_element(const host::DenseOperand& x) {
  return x.slots ? Tree(VarSpan{x, *x.slots}.element(0)) : Tree(x[0]);
}

}  // namespace detail

GEMEL_API bool are_usable_points(const Tree& x, const Tree& y) {
  const double entries = static_cast<double>(x.cols()) * static_cast<double>(y.cols());
  return x.rows() == y.rows() &&
         is_worth_launching(entries * static_cast<double>(x.rows()), {x.cols(), y.cols()}) &&
         is_all_finite(x) && is_all_finite(y);
}

GEMEL_API Attempt covariance_of(const char* function, const Operation& kernel, const Tree& x,
                                const Tree& y, const Tree& magnitude, const Tree& scales,
                                const Tree& shape) {
  if (!(magnitude.number() > 0 && magnitude.number() < inf && shape.number() > 0) ||
      !(scales.is_scalar() || scales.size() == x.rows()) || !are_usable_points(x, y) ||
      (scales.is_scalar() ? !(scales.number() > 0) : any_of(!(scales.values() > 0.0)))) {
    return {};
  }
  Tree squares = 0.0;
  for (Index d = 0; d < x.rows(); ++d) {
    const Tree gaps = x.block(d, 0, 1, x.cols()).transposed() - y.block(d, 0, 1, y.cols());
    const Tree scaled = gaps / (scales.is_scalar() ? scales : scales.block(d, 0, 1, 1));
    squares = squares + scaled * scaled;
  }
  return (magnitude * magnitude * call(function, kernel, {squares, shape}))
      .reshaped(Shape::of_matrix(x.cols(), y.cols()));
}

GEMEL_API bool hand_over_covariance(const char* function, const host::StationaryCovariance& call,
                                    double* values, Slots result) {
  static const std::map<std::string_view, const Operation*> kernels{
      {"gp_exp_quad_cov", &operation_of<ExpQuadKernel, 2>},
      {"gp_exponential_cov", &operation_of<ExponentialKernel, 2>},
      {"gp_matern32_cov", &operation_of<Matern32Kernel, 2>},
      {"gp_matern52_cov", &operation_of<Matern52Kernel, 2>},
      {"gp_periodic_cov", &operation_of<PeriodicKernel, 2>}};
  const Index entries = call.x.rows * call.y.rows;
  const Index dimensions = call.x.cols;
  // The device keeps a matrix of partials for each dimension.
  if (!kernels.contains(function) ||
      !host::handover_pays(function, static_cast<double>(entries * (80 + 25 * dimensions)),
                           entries * (1 + dimensions), 20)) {
    return false;
  }
  const Attempt tree =
      covariance_of(function, *kernels.at(function), detail::table_tree(call.x).transposed(),
                    detail::table_tree(call.y).transposed(), detail::lone_element(call.magnitude),
                    detail::table_tree(call.scales), detail::lone_element(call.shape));
  if (!tree) {
    return false;
  }
  const Tree stored = evaluated(*tree);
  stored.reals().buffer().read(values, entries * sizeof(double));
  if (stored.is_active()) {
    tape.on_reverse([stored, result] {
      pull_back(stored, Tree(matrix_cl<double>(stored, tape.adjoints() + result.first)));
    });
  }
  return true;
}

}  // namespace gemel::opencl
#endif
