#include <stan/math/names/complex/decompositions.hpp>
#include <stan/math/names/complex/elementary.hpp>
#include <stan/math/names/complex/fft.hpp>
#include <stan/math/names/print.hpp>
#include <test/support/containers.hpp>
#include <test/support/curvature.hpp>

#include <sstream>

namespace gemel::test {
namespace {

namespace m = stan::math;
using Eigen::MatrixXcd;
using Eigen::MatrixXd;
using Eigen::VectorXcd;
using Z = std::complex<double>;
using m::operator+;
using m::operator-;
using m::operator*;
using m::operator/;

// The parts of every result, in one list.
template <class S>
std::vector<S> parts(const auto&... results) {
  std::vector<S> all;
  ((flatten(m::get_real(results), all), flatten(m::get_imag(results), all)), ...);
  return all;
}

MatrixXcd some_complex(Index rows, Index cols, double seed = 1) {
  return m::to_complex(some_matrix(rows, cols, seed), some_matrix(rows, cols, seed + 1.3));
}

void expect_close(const MatrixXcd& got, const MatrixXcd& want) {
  ASSERT_EQ(got.rows(), want.rows());
  ASSERT_EQ(got.cols(), want.cols());
  EXPECT_LE((got - want).norm(), 1e-13 * (1 + want.norm())) << got << "\nis not\n" << want;
}

MatrixXcd times(const MatrixXcd& a, const MatrixXcd& b) { return a.lazyProduct(b); }

TEST(Complex, ScalarsHaveTwoDerivativesInEveryQuadrant) {
  const auto f = []<class S>(const S& x, const S& y, const S& r) {
    const std::complex<S> z(x, y);
    const std::complex<S> w(r, x);
    const Z c(0.4, -1.1);
    return parts<S>(std::vector<std::complex<S>>{
        z + w,          z - w,        z * w,        z / w,        -z,          z + 1,
        2 - z,          r - c,        c - z,        r * c,        z * 3,       c / r,
        r / z,          c / z,        m::exp(z),    m::log(z),    m::log10(z), m::sqrt(z),
        m::sin(z),      m::cos(z),    m::tan(z),    m::sinh(z),   m::cosh(z),  m::tanh(z),
        m::asin(z),     m::acos(z),   m::atan(z),   m::asinh(z),  m::acosh(z), m::atanh(z),
        m::pow(z, w),   m::pow(z, 3), m::pow(r, c), m::pow(c, r), m::conj(z),  m::proj(z),
        m::polar(x, y), m::abs(z),    m::arg(z),    m::norm(z)});
  };
  for (const double x : {-1.7, 0.6}) {
    for (const double y : {-0.3, 1.4}) {
      expect_two_derivatives<false>(f, x, y, -0.8);
    }
  }
}

TEST(Complex, ScalarsHaveTheStandardValues) {
  const Z z(0.3, -1.2);
  EXPECT_EQ(m::acosh(z), std::acosh(z));
  EXPECT_EQ(2 - z, Z(1.7, 1.2));
  EXPECT_EQ(m::pow(Z(-2, 0), 2), Z(4, 0));
  EXPECT_EQ(m::pow(Z(0, 0), Z(0, 0)), Z(1, 0));
  EXPECT_EQ(m::proj(Z(1, -inf)), Z(inf, 0));
  EXPECT_NEAR(m::abs(Z(3e200, 4e200)), 5e200, 1e186);
  EXPECT_TRUE(m::logical_eq(Z(2, 0), 2) && m::logical_neq(2.0, Z(2, 1)));
}

TEST(Complex, SlopesHoldAtZeroAndOnACut) {
  const auto slope = [](auto f, Z at) {
    const auto w = f(std::complex<Dual<double>>(Dual<double>(at.real(), 1), at.imag()));
    return Z(w.real().d_, w.imag().d_);
  };
  EXPECT_EQ(slope([](auto z) { return m::pow(z, 1); }, 0), Z(1));
  EXPECT_EQ(slope([](auto z) { return m::pow(z, 2); }, 0), Z(0));
  EXPECT_EQ(slope([](auto z) { return m::sqrt(z); }, 0), Z(0));
  for (const double side : {0.0, -0.0}) {
    const Z want = (std::asin(Z(2 + 1e-6, side)) - std::asin(Z(2 - 1e-6, side))) / 2e-6;
    EXPECT_LT(std::abs(slope([](auto z) { return m::asin(z); }, Z(2, side)) - want), 1e-8);
  }
}

TEST(Complex, APromotedVarIsRealAndPrintsAsAPair) {
  const m::nested_rev_autodiff scope;
  std::complex<var> z = var(2);
  std::ostringstream out;
  m::stan_print(&out, z);
  z = Z(1, -3);
  m::stan_print(&out, std::vector{z});
  EXPECT_EQ(out.str(), "(2,0)[(1,-3)]");
}

TEST(Complex, ContainersHaveTheirValues) {
  const MatrixXcd a = some_complex(3, 3);
  const VectorXcd u = some_complex(3, 1, 5);
  const VectorXcd v = some_complex(3, 1, 7);
  expect_close(m::multiply(a, u), times(a, u));
  expect_close(times(m::mdivide_right(m::transpose(u), a), a), u.transpose());
  expect_close(m::diag_pre_multiply(u, a), times(m::diag_matrix(u), a));
  expect_close(m::columns_dot_product(u, v), times(u.transpose(), v));
  EXPECT_LT(std::abs(m::multiply(m::transpose(u), v) - times(u.transpose(), v)(0)), 1e-14);
  EXPECT_LT(std::abs(m::dot_product(u, v) - u.dot(v)), 1e-14);
  EXPECT_LT(std::abs(m::dot_self(u) - u.squaredNorm()), 1e-14);
  EXPECT_LT(std::abs(m::prod(u) - u[0] * u[1] * u[2]), 1e-14);
  EXPECT_LT(std::abs(m::trace(a) - a.trace()), 1e-14);
  EXPECT_EQ(m::symmetrize_from_lower_tri(a)(0, 2), std::conj(a(2, 0)));
  EXPECT_EQ(m::append_row(u, Z(1, 2))[3], Z(1, 2));
  const VectorXcd infinite = VectorXcd::Constant(1, Z(inf, 1));
  EXPECT_EQ(m::multiply(Eigen::MatrixXd{{2.0}}, infinite)[0], Z(inf, 2));
  EXPECT_EQ(m::multiply(infinite, Eigen::RowVectorXd{{2.0}})(0, 0), Z(inf, 2));
  EXPECT_THROW(m::add(u, VectorXcd(u.head(2))), std::invalid_argument);
  EXPECT_THROW(m::mdivide_right(a, some_complex(2, 2)), std::invalid_argument);
}

TEST(Complex, ContainersHaveGradients) {
  const auto f = []<class M>(const M& re, const M& im) {
    const auto a = m::to_complex(re, im);
    const auto u = m::col(a, 2);
    return parts<ScalarOf<M>>(m::mdivide_right(m::elt_multiply(a, a), m::multiply(a, a)),
                              m::dot_product(u, m::reverse(u)), m::prod(u), m::fft2(a),
                              m::inv_fft(u));
  };
  expect_gradient<false>(f, some_matrix(3, 3), some_matrix(3, 3, 4));
}

// 29, 58 and 101 have a large prime factor.
TEST(Complex, FourierTransformsAreTheirSums) {
  const auto basis = [](Index n) {
    MatrixXcd f(n, n);
    for (Index k = 0; k < f.size(); ++k) {
      f(k) = std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(k % n * (k / n) % n) / n);
    }
    return f;
  };
  for (const Index n : {0, 1, 2, 7, 12, 29, 58, 101}) {
    const VectorXcd x = some_complex(n, 1);
    const MatrixXcd y = some_complex(3, n);
    expect_close(m::fft(x), times(basis(n), x));
    expect_close(m::inv_fft(m::fft(x)), x);
    expect_close(m::fft2(y), times(basis(3), times(y, basis(n))));
    expect_close(m::inv_fft2(m::fft2(y)), y);
  }
}

TEST(Complex, FactorsRebuildTheMatrix) {
  const MatrixXcd a = some_complex(4, 4);
  const auto expect_eigensystem = [](const MatrixXcd& x, const auto& found) {
    const auto& [v, w] = found;
    expect_close(times(x, v), times(v, m::diag_matrix(w)));
    expect_close(m::columns_dot_self(v), MatrixXcd::Ones(1, x.cols()));
  };
  expect_eigensystem(a, m::eigendecompose(a));
  for (const MatrixXcd& x : {MatrixXcd(a + a.adjoint()), MatrixXcd(a + a.transpose())}) {
    expect_eigensystem(x, m::eigendecompose_sym(x));
    const Eigen::VectorXd order = m::eigenvalues_sym(x).real();
    EXPECT_TRUE(std::is_sorted(order.begin(), order.end()));
  }
  const auto [u, t] = m::complex_schur_decompose(a);
  expect_close(times(u, times(t, u.adjoint())), a);
  EXPECT_TRUE(t.isUpperTriangular());

  EXPECT_THROW(m::eigenvalues_sym(a), std::domain_error);
  EXPECT_THROW(m::eigenvalues(MatrixXcd(a * nan)), std::domain_error);
  EXPECT_THROW(m::eigenvalues(some_complex(2, 3)), std::invalid_argument);
  EXPECT_EQ(m::eigenvalues(MatrixXcd()).size(), 0);
  EXPECT_EQ(m::svd_U(MatrixXcd(3, 0)).rows(), 3);
}

// x(i, j) conj(y(0, j)), which does not depend on a phase that the columns of x and y share.
template <class M>
M without_phases(M x, const M& y) {
  for (Index k = 0; k < x.size(); ++k) {
    x(k) *= m::conj(y(0, k / x.rows()));
  }
  return x;
}

TEST(Complex, FactorsHaveGradients) {
  const auto f = []<class M>(const M& re, const M& im) {
    using S = ScalarOf<M>;
    const auto a = m::to_complex(re, im);
    const cx::MatrixOf<S> square = m::block(a, 1, 1, 3, 3);
    const auto [vectors, values] = m::eigendecompose(square);
    const auto [q, t] = m::complex_schur_decompose(square);
    const auto [u, s, v] = m::svd(a);
    return parts<S>(values, without_phases(vectors, vectors), without_phases(q, q),
                    without_phases(m::multiply(q, t), q), s, without_phases(u, u),
                    without_phases(v, u));
  };
  expect_two_derivatives<false>(f, some_matrix(4, 3), some_matrix(4, 3, 4));
}

TEST(Complex, RepeatedEigenvaluesLeaveTheirSumDifferentiable) {
  const m::nested_rev_autodiff scope;
  const var x = 2;
  cx::MatrixOf<var> a = MatrixXcd::Zero(2, 2);
  a(0, 0) = a(1, 1) = x;
  m::sum(std::get<1>(m::eigendecompose(a))).real().grad();
  EXPECT_EQ(x.adj(), 2);
}

}  // namespace
}  // namespace gemel::test
