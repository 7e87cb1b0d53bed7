#ifndef GEMEL_CPU_MATRIX_EXP_CPP
#define GEMEL_CPU_MATRIX_EXP_CPP
#include <stan/math/cpu/matrix_exp.hpp>

#include <array>

namespace gemel::host {
namespace detail {

// Within this norm, Taylor's polynomial of degree 16 and its derivative are right to rounding.
inline constexpr double taylor_radius = 0.7;
inline constexpr int taylor_degree = 16;
inline constexpr int taylor_stages = 4;

// The polynomial's coefficients for x, which the steps have halved more often than it needs.
inline std::array<double, taylor_degree + 1> taylor_coefficients(const ExponentialSteps& steps) {
  const double growth = std::ldexp(1.0, steps.halvings - steps.squarings);
  std::array<double, taylor_degree + 1> coefficients{1};
  for (int k = 1; k <= taylor_degree; ++k) {
    coefficients[k] = coefficients[k - 1] * (growth / k);
  }
  return coefficients;
}

// Matrices of one size, one after another.
struct SquareStack {
  double* data;
  Index size;

  Panel<double> operator[](Index k) const { return {data + k * size * size, size, size}; }
};

inline double largest_column_sum(ConstPanel x, double scale = 1) {
  double largest = 0;
  for (Index j = 0; j < x.cols; ++j) {
    double sum = 0;
    for (Index i = 0; i < x.rows; ++i) {
      sum += std::abs(x(i, j)) * scale;
    }
    largest = std::max(largest, sum);
  }
  return largest;
}

inline void add_multiple(Panel<double> y, double scale, ConstPanel x) {
  for (Index i = 0; i < y.size(); ++i) {
    y.data[i] += scale * x.data[i];
  }
}

}  // namespace detail

GEMEL_API ExponentialSteps ExponentialSteps::take(const char* function, Span<double> a,
                                                  double* result) {
  using namespace detail;
  check_rule(function, "Matrix", finite, a.matrix());
  const Index size = a.rows;
  constexpr int headroom = 32;  // keeps the norm finite
  const double norm = largest_column_sum(panel_of(a), 0x1p-32 / taylor_radius);
  const int halvings = norm > 0 ? std::max(0, std::ilogb(norm) + headroom + 1) : 0;
  const SquareStack powers{arena_zeros(a.size(), 4).data, size};
  add_multiple(powers[0], std::ldexp(1.0, -halvings), panel_of(a));
  for (int k = 1; k < 4; ++k) {
    add_panel_product(powers[k], 1, powers[k - 1], powers[0]);
  }

  // The powers of a matrix that is far from normal grow more slowly than its norm suggests, and
  // each needless squaring would lose accuracy. Each term left out is a kept one times x^16 or
  // more.
  int squarings = halvings;
  double fourth = largest_column_sum(powers[3]);
  constexpr double half = taylor_radius / 2;
  constexpr int most_spared = 60;  // keeps the coefficients finite
  while (squarings > std::max(0, halvings - most_spared) && fourth <= half * half * half * half) {
    --squarings;
    fourth *= 16;
  }

  const int count = taylor_stages + squarings;
  const SquareStack stages{arena_zeros(a.size(), count).data, size};
  const ExponentialSteps steps{size, halvings, squarings, powers.data, stages.data};
  const auto coefficients = taylor_coefficients(steps);
  add_multiple(stages[0], coefficients[taylor_degree], powers[3]);
  for (int k = 0; k < count; ++k) {
    if (k > 0) {
      add_panel_product(stages[k], 1, k < taylor_stages ? powers[3] : stages[k - 1], stages[k - 1]);
    }
    if (k < taylor_stages) {
      const double* const own = &coefficients[taylor_degree - 4 * (k + 1)];
      for (int power = 3; power > 0; --power) {
        add_multiple(stages[k], own[power], powers[power - 1]);
      }
      for (Index i = 0; i < size; ++i) {
        stages[k](i, i) += own[0];
      }
    }
  }
  std::copy_n(stages[count - 1].data, a.size(), result);
  return steps;
}

// The steps above, in reverse.
GEMEL_API void ExponentialSteps::pull_back(Slots a, const double* result_adjoint) const {
  using namespace detail;
  const Scratch scratch;
  const SquareStack power{powers, size};
  const SquareStack stage{stages, size};
  const SquareStack power_adjoint{arena_zeros(size * size, 4).data, size};
  const auto coefficients = taylor_coefficients(*this);
  Panel<double> upstream = arena_panel({result_adjoint, size, size});
  Panel<double> next = arena_zeros(size, size);
  for (int k = taylor_stages + squarings - 1; k >= 0; --k) {
    const bool is_square = k >= taylor_stages;
    for (int i = 1; !is_square && i < 4; ++i) {
      add_multiple(power_adjoint[i - 1], coefficients[taylor_degree - 4 * (k + 1) + i], upstream);
    }
    if (k > 0) {
      std::fill_n(next.data, next.size(), 0.0);
      add_panel_product(is_square ? next : power_adjoint[3], 1, upstream,
                        stage[k - 1].transposed());
      add_panel_product(next, 1, (is_square ? stage[k - 1] : power[3]).transposed(), upstream);
      std::swap(upstream, next);
    }
  }
  add_multiple(power_adjoint[3], coefficients[taylor_degree], upstream);
  for (int k = 3; k > 0; --k) {
    add_panel_product(power_adjoint[k - 1], 1, power_adjoint[k], power[0].transposed());
    add_panel_product(power_adjoint[0], 1, power[k - 1].transposed(), power_adjoint[k]);
  }
  std::fill_n(next.data, next.size(), 0.0);
  add_multiple(next, std::ldexp(1.0, -halvings), power_adjoint[0]);
  add_to_adjoints(a, next.data, next.size());
}

}  // namespace gemel::host
#endif
