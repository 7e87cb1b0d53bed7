// Ordered vectors, as running sums of positive gaps.
#pragma once

#include <stan/math/cpu/transform.hpp>
#include <stan/math/names/functions/power.hpp>
#include <stan/math/names/transforms/declaration_checks.hpp>

namespace gemel {

// The first `fixed` elements, 0 or 1, are not gaps and pass unchanged.
template <Index fixed>
struct OrderedGaps {
  static RowsAndCols result_size(const char*, RowsAndCols x) { return {x[0] * x[1], 1}; }

  template <class T>
  static T run(Mapping<T>& m) {
    m.kept = tape.allocate<T>(m.rows);
    exp_each(m.x.data, m.rows, m.kept);
    T log_jacobian = 0.0;
    T total = 0.0;
    for (Index i = 0; i < m.rows; ++i) {
      if (i < fixed) {
        total = m.x[i];
      } else {
        total += m.kept[i];
        log_jacobian += m.x[i];
      }
      m.y[i] = total;
    }
    return log_jacobian;
  }

  static void pull_back(const Mapping<double>& m, MappingAdjoints adjoint) {
    double total = 0;
    for (Index i = m.rows - 1; i >= 0; --i) {
      total += adjoint.y[i];
      // An overflowed gap that nothing reads must not spoil the Jacobian's gradient.
      const double through_gap = total == 0 ? 0 : total * m.kept[i];
      adjoint.x[i] = i < fixed ? total : through_gap + adjoint.log_jacobian;
    }
  }

  static RowsAndCols free_size(const char* function, Span<double> y) {
    (fixed == 0 ? check_positive_ordered : check_ordered)(function, "Ordered variable", y);
    return {y.size(), 1};
  }

  template <class T>
  static void free(const char*, Span<T> y, T* x) {
    for (Index i = 0; i < y.size(); ++i) {
      x[i] = i < fixed ? y[i] : stan::math::log(i == 0 ? y[i] : y[i] - y[i - 1]);
    }
  }
};

}  // namespace gemel

namespace stan::math {

auto ordered_constrain(const gemel::Container auto& x) {
  return gemel::constrain_alone<gemel::OrderedGaps<1>, 1>("ordered_constrain", x);
}

template <bool jacobian>
auto ordered_constrain(const gemel::Container auto& x, gemel::Real auto& lp) {
  return gemel::constrain<gemel::OrderedGaps<1>, 1, jacobian>("ordered_constrain", x, lp);
}

auto ordered_free(const gemel::Container auto& y) {
  return gemel::unconstrain<gemel::OrderedGaps<1>, 1>("ordered_free", y);
}

auto positive_ordered_constrain(const gemel::Container auto& x) {
  return gemel::constrain_alone<gemel::OrderedGaps<0>, 1>("positive_ordered_constrain", x);
}

template <bool jacobian>
auto positive_ordered_constrain(const gemel::Container auto& x, gemel::Real auto& lp) {
  return gemel::constrain<gemel::OrderedGaps<0>, 1, jacobian>("positive_ordered_constrain", x, lp);
}

auto positive_ordered_free(const gemel::Container auto& y) {
  return gemel::unconstrain<gemel::OrderedGaps<0>, 1>("positive_ordered_free", y);
}

}  // namespace stan::math
