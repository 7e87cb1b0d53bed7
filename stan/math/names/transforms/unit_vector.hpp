// Unit vectors, as directions.
#pragma once

#include <stan/math/cpu/dense.hpp>
#include <stan/math/cpu/transform.hpp>
#include <stan/math/names/functions/power.hpp>
#include <stan/math/names/transforms/declaration_checks.hpp>

#include <algorithm>
#include <cmath>

namespace gemel {

// The map is not one to one. A standard normal on x takes the place of a Jacobian.
struct UnitDirection {
  static RowsAndCols result_size(const char* function, RowsAndCols x) {
    check_has_elements(function, "Unconstrained variable", x[0] * x[1]);
    return {x[0] * x[1], 1};
  }

  template <class T>
  static T run(Mapping<T>& m) {
    // Scaling first keeps the squares from overflowing or vanishing.
    double scale = 0;
    for (Index i = 0; i < m.rows; ++i) {
      scale = std::max(scale, std::abs(plain_value(m.x[i])));
    }
    T squares = 0.0;
    for (Index i = 0; i < m.rows; ++i) {
      m.y[i] = m.x[i] / scale;
      squares += m.y[i] * m.y[i];
    }
    if (!(squares > 0)) {
      reject_argument(m.function, "Unconstrained variable", "must have a positive finite norm!");
    }
    const T length = stan::math::sqrt(squares);
    for (Index i = 0; i < m.rows; ++i) {
      m.y[i] /= length;
    }
    m.kept = tape.make<T>(length * scale);
    return -0.5 * *m.kept * *m.kept;
  }

  static void pull_back(const Mapping<double>& m, MappingAdjoints adjoint) {
    const double along = host::dot(m.y, adjoint.y, m.rows);
    for (Index i = 0; i < m.rows; ++i) {
      adjoint.x[i] = (adjoint.y[i] - along * m.y[i]) / *m.kept - adjoint.log_jacobian * m.x[i];
    }
  }

  static RowsAndCols free_size(const char* function, Span<double> y) {
    check_unit_vector(function, "Unit vector variable", y);
    return {y.size(), 1};
  }

  template <class T>
  static void free(const char*, Span<T> y, T* x) {
    std::copy_n(y.data, y.size(), x);
  }
};

}  // namespace gemel

namespace stan::math {

auto unit_vector_constrain(const gemel::Container auto& x) {
  return gemel::constrain_alone<gemel::UnitDirection, 1>("unit_vector_constrain", x);
}

template <bool jacobian>
auto unit_vector_constrain(const gemel::Container auto& x, gemel::Real auto& lp) {
  return gemel::constrain<gemel::UnitDirection, 1, jacobian>("unit_vector_constrain", x, lp);
}

auto unit_vector_free(const gemel::Container auto& y) {
  return gemel::unconstrain<gemel::UnitDirection, 1>("unit_vector_free", y);
}

}  // namespace stan::math
