#ifndef GEMEL_OPENCL_TWINS_ALGEBRA_CPP
#define GEMEL_OPENCL_TWINS_ALGEBRA_CPP
#include <stan/math/opencl/twins/algebra.hpp>

#include <stan/math/opencl/dense_leaf.hpp>
#include <stan/math/opencl/factors.hpp>

#include <bit>

namespace gemel::opencl {
namespace detail {

inline bool is_square_work(const Tree& a, Index other_side) {
  return a.rows() == a.cols() &&
         is_worth_launching(static_cast<double>(a.size()) * static_cast<double>(other_side), a);
}

inline std::optional<DeviceFactors> factors_of(host::MatrixForm form, const DenseLeaf& a) {
  if (form == host::MatrixForm::positive_definite && is_deferred("cholesky_decompose")) {
    return std::nullopt;
  }
  return DeviceFactors::of(form, a.panel(), constraint_tolerance);
}

}  // namespace detail

// These take tens of launches. A matrix with no copy on the host would cost more to fetch.
GEMEL_API bool is_worth_launching(double terms, const Shape& largest) {
  const bool is_resident = terms > 0 && largest.size() > largest_host_copy;
  return runs_on_device(is_deferred("multiply"), is_resident ? inf : terms / 200, 0.0);
}

GEMEL_API Attempt square_product_of(const Tree& a, const Tree& b) {
  return a.cols() == b.rows() && detail::is_square_work(a, b.cols()) ? matrix_product_of(a, b)
                                                                     : Attempt();
}

GEMEL_API Attempt self_product_of(const Tree& x) {
  if (!is_worth_launching(static_cast<double>(x.size()) * static_cast<double>(x.rows()), x)) {
    return {};
  }
  const DenseLeaf leaf(x);
  const DevicePanel half = panel_product(leaf.panel(), leaf.panel().transposed(), PanelPart::lower);
  return dense_result(Shape::of_matrix(x.rows(), x.rows()), blended(half, lower_mirrored),
                      x.is_active(), [leaf](const DevicePanel& adjoint) {
                        leaf.add_adjoint([&] {
                          return panel_product(blended(adjoint, plus_transpose), leaf.panel());
                        });
                      });
}

GEMEL_API Attempt quadratic_form_of(const Tree& a, const Tree& b, bool symmetric) {
  const Attempt half = square_product_of(a, b);
  if (!half || (symmetric && !has_structure(DenseLeaf(a.values()).panel(), Structure::symmetric,
                                            constraint_tolerance))) {
    return {};
  }
  const Tree form = matrix_product_of(b.transposed(), *half);
  return symmetric ? 0.5 * (form + form.transposed()) : form;
}

GEMEL_API Attempt matrix_power_of(const Tree& a, int exponent) {
  if (exponent < 1 || !detail::is_square_work(a, a.cols()) || !is_all_finite(a)) {
    return {};
  }
  const Tree base = DenseLeaf(a).tree;
  Tree power = base;
  for (auto bit = std::bit_floor(static_cast<unsigned>(exponent)) / 2; bit > 0; bit /= 2) {
    power = matrix_product_of(power, power);
    power = (exponent & bit) != 0 ? matrix_product_of(power, base) : power;
  }
  return power;
}

GEMEL_API Attempt cholesky_factor_of(const Tree& x, bool is_factor) {
  if (!detail::is_square_work(x, x.cols())) {
    return {};
  }
  if (!is_factor) {
    return is_deferred("cholesky_decompose") ? Attempt() : cholesky_of(x, constraint_tolerance);
  }
  const DenseLeaf leaf(x);
  return has_structure(leaf.panel(), Structure::cholesky_factor) ? leaf.tree : Attempt();
}

GEMEL_API Attempt quotient_of(host::MatrixForm form, host::DivisorSide side, const Tree& a,
                              const Attempt& b) {
  using enum host::MatrixForm;
  const bool on_right = side == host::DivisorSide::right;
  const Shape shape = b.value_or(a);
  if ((on_right ? shape.cols() : shape.rows()) != a.rows() || shape.size() == 0 ||
      !detail::is_square_work(a, a.cols() + shape.size() / a.rows())) {
    return {};
  }
  const DenseLeaf divisor(a);
  const auto factors = detail::factors_of(form, divisor);
  if (!factors) {
    return {};
  }
  const DenseLeaf dividend(b.value_or(divisor.tree.values()));
  const auto solved = [on_right, all = *factors](DevicePanel x, bool for_adjoint) {
    all.solve(on_right ? x.transposed() : x, on_right != for_adjoint);
    return x;
  };
  DevicePanel x = solved(blended(dividend.panel(), b ? as_it_is : to_identity), false);
  if (!b && form != general) {
    x = blended(x, lower_mirrored);
  }
  const auto step = [=](const DevicePanel& adjoint) {
    const DevicePanel b_adjoint = solved(blended(adjoint), true);
    dividend.add_adjoint([&] { return DevicePanel(b_adjoint); });
    divisor.add_adjoint([&] {
      const DevicePanel whole = panel_product(
          on_right ? x.transposed() : b_adjoint, on_right ? b_adjoint : x.transposed(),
          form == lower ? PanelPart::lower : PanelPart::whole, ProductUse::negate);
      return form == cholesky_factor
                 ? panel_product(blended(whole, plus_transpose), divisor.panel(), PanelPart::lower)
                 : whole;
    });
  };
  return dense_result(shape, x, a.is_active() || dividend.tree.is_active(), step);
}

GEMEL_API Attempt determinant_of_tree(host::MatrixForm form, bool as_log, const Tree& a) {
  if (!detail::is_square_work(a, a.cols())) {
    return {};
  }
  const DenseLeaf leaf(a);
  const auto factors = detail::factors_of(form, leaf);
  if (!factors) {
    return {};
  }
  const std::vector<double> diagonal = panel_values(factors->triangles.diagonal());
  // The CPU finds the cofactors of a singular matrix.
  if (a.is_active() && std::ranges::count(diagonal, 0.0) > 0) {
    return {};
  }
  const host::Factors on_host{
      form, {diagonal.data(), a.rows(), a.cols(), {1, 0}}, factors->pivots.data()};
  const double value = as_log ? on_host.log_determinant() : on_host.determinant();
  if (!a.is_active()) {
    return value;
  }
  return recorded(value, [=, all = *factors](const Tree& adjoint) {
    leaf.add_adjoint([&] {
      const double scale = adjoint.number() * (as_log ? 1 : value);
      DevicePanel partials = blended(all.triangles, to_identity);
      all.solve(partials.transposed(), false);
      queue_blend(partials, partials, {scale, scale, scale});
      return partials;
    });
  });
}

}  // namespace gemel::opencl
#endif
