// The twins of linear algebra. Each case runs on the device, and again as small work does.
#include <stan/math/opencl/twins/covariance.hpp>
#include <stan/math/opencl/twins/division.hpp>
#include <stan/math/opencl/twins/multi_normal.hpp>
#include <stan/math/opencl/twins/products.hpp>
#include <stan/math/opencl/twins/sparse.hpp>
#include <test/opencl/twin_inputs.hpp>
#include <test/support/samples.hpp>

namespace gemel::test::algebra {
namespace {

using namespace twin_calls;
using namespace stan::math;
using opencl::DeviceVar;
using opencl::host_column;
using opencl::host_columns;
using twin_inputs::outputs_of;
using Vars = Eigen::MatrixX<var>;

// The last takes several blocks in every kernel, on a GPU too.
std::vector<Index> orders() { return {0, 1, 7, 35, opencl::device()->is_gpu ? 531 : 67}; }

MatrixXd definite(Index n) {
  const MatrixXd x = scattered_numbers(n, n) / (4 * std::sqrt(n + 1));
  return x + x.transpose() + MatrixXd::Identity(n, n) * 1.2;
}

// Nearly every step of elimination exchanges rows.
MatrixXd general(Index n) {
  return (definite(n) + scattered_numbers(n, n, 3) / (n + 9)).colwise().reverse();
}

MatrixXd triangle(Index n) { return definite(n).triangularView<Eigen::Lower>(); }

MatrixXd with(MatrixXd x, Index i, Index j, double value) {
  x(i, j) = value;
  return x;
}

struct Twin {
  const char* name;
  std::function<std::vector<var>(const Vars&, const Vars&)> host;
  std::function<std::vector<var>(const DeviceVar&, const DeviceVar&)> device;

  Twin(const char* entry, auto on_host, auto on_device)
      : name(entry),
        host([=](const Vars& a, const Vars& b) { return outputs_of(on_host(a, b)); }),
        device(
            [=](const DeviceVar& a, const DeviceVar& b) { return outputs_of(on_device(a, b)); }) {}
  Twin(const char* entry, auto call) : Twin(entry, call, call) {}

  // With `on_cpu`, the device may leave valid arguments to the CPU.
  void compare(const MatrixXd& a, const MatrixXd& b, const std::string& note = "",
               bool on_cpu = false) const {
    std::vector<double> x(a.data(), a.data() + a.size());
    x.insert(x.end(), b.data(), b.data() + b.size());
    const auto side = [&](const auto& call) {
      return [&, call] {
        const auto flat = [&](const std::vector<var>& in) {
          return call(Vars(Eigen::Map<const Vars>(in.data(), a.rows(), a.cols())),
                      Vars(Eigen::Map<const Vars>(in.data() + a.size(), b.rows(), b.cols())));
        };
        return weighted_gradient(flat, x);
      };
    };
    const auto moved = [&](const Vars& p, const Vars& q) {
      return device(to_matrix_cl(p), to_matrix_cl(q));
    };
    const auto size = [](const MatrixXd& m) {
      return std::to_string(m.rows()) + " x " + std::to_string(m.cols());
    };
    const ParityCase parity{.name = name,
                            .label = size(a) + (b.size() > 0 ? " and " + size(b) : "") + note,
                            .x = static_cast<double>(a.rows()),
                            .tolerance = 1e-11,
                            .gradient_tolerance = 1e-10,
                            .floor = 1,
                            .empty = a.size() == 0 || on_cpu};
    expect_parity(parity, side(host), side(moved));
    if (a.rows() < 10) {
      SCOPED_TRACE(parity.name + ", " + parity.label);
      const std::size_t launches = opencl::launch_count();
      twin_inputs::expect_same_without_kernels(side(host), side(moved));
      EXPECT_TRUE(opencl::launch_count() == launches || opencl::is_device_forced());
    }
  }
};

const MatrixXd none;

TEST(AlgebraParity, Division) {
  const std::vector<std::pair<Twin, MatrixXd (*)(Index)>> all{
      {{"mdivide_left", [](auto& a, auto& b) { return mdivide_left(a, b); }}, general},
      {{"mdivide_right", [](auto& a, auto& b) { return mdivide_right(b, a); }}, general},
      {{"mdivide_left_spd", [](auto& a, auto& b) { return mdivide_left_spd(a, b); }}, definite},
      {{"mdivide_right_spd", [](auto& a, auto& b) { return mdivide_right_spd(b, a); }}, definite},
      {{"mdivide_left_tri_low", [](auto& a, auto& b) { return mdivide_left_tri_low(a, b); }},
       definite},
      {{"mdivide_right_tri_low", [](auto& a, auto& b) { return mdivide_right_tri_low(b, a); }},
       definite}};
  for (bool left = true; const auto& [twin, divisor] : all) {
    const auto dividend = [&](Index n, Index count) {
      return left ? scattered_numbers(n, count, 2) : scattered_numbers(count, n, 2);
    };
    for (const Index n : orders()) {
      twin.compare(divisor(n), dividend(n, 1));
      twin.compare(divisor(n), dividend(n, n / 2 + 2));
    }
    twin.compare(divisor(3), dividend(4, 2));
    twin.compare(scattered_numbers(3, 2), dividend(3, 3));
    twin.compare(with(divisor(3), 0, 2, 0.5), dividend(3, 2), ", not symmetric");
    twin.compare(with(divisor(3), 2, 2, -1), dividend(3, 2), ", indefinite");
    twin.compare(with(divisor(3), 0, 2, nan), dividend(3, 2), ", NaN above the diagonal");
    left = !left;
  }
}

TEST(AlgebraParity, InversesAndDeterminants) {
  const std::vector<std::pair<Twin, MatrixXd (*)(Index)>> all{
      {{"inverse", [](auto& a, auto&) { return inverse(a); }}, general},
      {{"inverse_spd", [](auto& a, auto&) { return inverse_spd(a); }}, definite},
      {{"chol2inv", [](auto& a, auto&) { return chol2inv(a); }}, triangle},
      {{"log_determinant", [](auto& a, auto&) { return log_determinant(a); }}, general},
      {{"log_determinant_spd", [](auto& a, auto&) { return log_determinant_spd(a); }}, definite},
      {{"determinant", [](auto& a, auto&) { return determinant(a); }},
       [](Index n) { return MatrixXd(general(n) / 1.2); }}};
  for (const auto& [twin, matrix] : all) {
    for (const Index n : orders()) {
      twin.compare(matrix(n), none);
    }
    twin.compare(scattered_numbers(3, 2), none);
    twin.compare(with(matrix(3), 0, 2, 0.5), none, ", changed above the diagonal");
  }
  all.back().first.compare(MatrixXd{{1, 2, 3}, {2, 4, 6}, {1, 0, 1}}, none, ", singular");
}

TEST(AlgebraParity, Products) {
  for (const Twin& twin : {Twin("tcrossprod", [](auto& a, auto&) { return tcrossprod(a); }),
                           Twin("crossprod", [](auto& a, auto&) { return crossprod(a); }),
                           Twin("multiply_lower_tri_self_transpose", [](auto& a, auto&) {
                             return multiply_lower_tri_self_transpose(a);
                           })}) {
    for (const Index n : orders()) {
      twin.compare(scattered_numbers(n, n / 2 + 1), none);
      twin.compare(scattered_numbers(n / 2 + 1, n), none);
    }
  }
  const Twin scaling(
      "quad_form_diag", [](auto& a, auto& b) { return quad_form_diag(a, host_column(b)); },
      [](auto& a, auto& b) { return quad_form_diag(a, b); });
  const Twin weighted("trace_gen_quad_form", [](auto& a, auto& b) {
    return trace_gen_quad_form(general(b.cols()), a, b);
  });
  for (const Twin& twin :
       {Twin("quad_form", [](auto& a, auto& b) { return quad_form(a, b); }),
        Twin("quad_form_sym", [](auto& a, auto& b) { return quad_form_sym(a, b); }),
        Twin("trace_quad_form", [](auto& a, auto& b) { return trace_quad_form(a, b); }), weighted,
        scaling}) {
    const Index cols = twin.name == scaling.name ? 1 : 5;
    for (const Index n : orders()) {
      twin.compare(definite(n), scattered_numbers(n, cols, 2));
    }
    twin.compare(general(7), scattered_numbers(7, 1, 2), ", not symmetric");
    twin.compare(definite(3), scattered_numbers(4, 1));
    twin.compare(scattered_numbers(3, 2), scattered_numbers(2, 1));
  }
  for (const int power : {-1, 0, 1, 6}) {
    const Twin twin("matrix_power", [=](auto& a, auto&) { return matrix_power(a, power); });
    const std::string note = ", to the power " + std::to_string(power);
    for (const Index n : orders()) {
      twin.compare(general(n) / 2, none, note, power == 0);
    }
    twin.compare(with(general(3), 1, 1, inf), none, note + ", infinite");
  }
}

// The points are the columns of a, and b has the parameters.
TEST(AlgebraParity, Covariances) {
  const MatrixXd others = scattered_numbers(2, 5, 3);
  const auto both = [&](const char* name, auto cov) {
    return Twin(
        name, [&, cov](auto& a, auto& b) { return cov(host_columns(a), host_columns(others), b); },
        [&, cov](auto& a, auto& b) { return cov(a, to_matrix_cl(others), from_matrix_cl(b)); });
  };
  const std::vector twins{
      both("gp_exp_quad_cov",
           [](auto&& x, auto&& y, auto&& p) { return gp_exp_quad_cov(x, y, p(0), p(1)); }),
      both("gp_exponential_cov",
           [](auto&& x, auto&&, auto&& p) { return gp_exponential_cov(x, p(0), p(1)); }),
      both("gp_matern32_cov",
           [](auto&& x, auto&& y, auto&& p) {
             return gp_matern32_cov(x, y, p(0), std::vector{p(1), p(2)});
           }),
      both("gp_matern52_cov",
           [](auto&& x, auto&&, auto&& p) { return gp_matern52_cov(x, p(0), p(1)); }),
      both("gp_periodic_cov",
           [](auto&& x, auto&&, auto&& p) { return gp_periodic_cov(x, p(0), p(1), p(2)); }),
      both("gp_dot_prod_cov",
           [](auto&& x, auto&& y, auto&& p) { return gp_dot_prod_cov(x, y, p(0)); })};
  const MatrixXd parameters{{1.3, 0.7, 2.1}};
  for (const Twin& twin : twins) {
    for (const Index n : orders()) {
      twin.compare(scattered_numbers(2, std::min<Index>(n, 131)), parameters);
    }
    twin.compare(scattered_numbers(3, 4), parameters, ", three dimensions");
    twin.compare(with(scattered_numbers(2, 4), 1, 2, inf), parameters, ", an infinite point");
    for (const Index k : {0, 1, 2}) {
      twin.compare(scattered_numbers(2, 4), with(parameters, 0, k, -1),
                   ", parameter " + std::to_string(k + 1) + " negative");
    }
  }
}

// Host points, as a Stan program has them.
TEST(AlgebraParity, CovarianceHandedOverByTheCpu) {
  const auto cov = [](const Vars& x, const Vars& p) {
    return gp_exponential_cov(host_columns(x), p(0), p(1));
  };
  const auto handed_over = [&](const Vars& x, const Vars& p) {
    opencl::allow_handover(true);
    return cov(x, p);
  };
  expect_parity(
      {.name = "gp_exponential_cov", .label = "handed over by the CPU", .x = 131, .floor = 1}, cov,
      handed_over, scattered_numbers(2, 131), MatrixXd{{1.3, 0.7}});
}

// The observations are the columns of b, and the location is a parameter too.
TEST(AlgebraParity, Densities) {
  const auto both = [&](const char* name, auto density) {
    return Twin(
        name,
        [=](auto& a, auto& b) {
          return density(host_columns(b), b(0), Eigen::VectorX<var>(b.col(0).reverse()), a);
        },
        [=](auto& a, auto& b) {
          const Vars y = from_matrix_cl(b);
          return density(b, y(0), Eigen::VectorX<var>(y.col(0).reverse()), a);
        });
  };
  const std::vector<std::pair<Twin, MatrixXd (*)(Index)>> all{
      {both("multi_normal_lpdf",
            [](auto&& y, auto&&, auto&&... x) { return multi_normal_lpdf(y, x...); }),
       definite},
      {both(
           "multi_normal_cholesky_lpdf",
           [](auto&& y, auto&&, auto&&... x) { return multi_normal_cholesky_lpdf<true>(y, x...); }),
       triangle},
      {both("multi_normal_prec_lpdf",
            [](auto&& y, auto&&, auto&&... x) { return multi_normal_prec_lpdf(y, x...); }),
       definite},
      {both("multi_student_t_lpdf", [](auto&&... x) { return multi_student_t_lpdf(x...); }),
       definite},
      {both("multi_student_t_cholesky_lpdf",
            [](auto&&... x) { return multi_student_t_cholesky_lpdf(x...); }),
       triangle}};
  for (const auto& [twin, matrix] : all) {
    for (const Index n : orders()) {
      if (n > 0) {
        twin.compare(matrix(n), scattered_numbers(n, 3));
      }
    }
    const MatrixXd y = scattered_numbers(3, 2);
    twin.compare(matrix(4), y);
    twin.compare(matrix(3), with(y, 1, 1, nan), ", NaN observed");
    twin.compare(matrix(3), with(y, 1, 1, inf), ", infinity observed");
    twin.compare(matrix(3), with(y, 1, 0, inf), ", an infinite location");
    twin.compare(matrix(3), with(y, 0, 0, -1), ", first element negative");
    twin.compare(with(matrix(3), 0, 2, 0.5), y, ", changed above the diagonal");
    twin.compare(with(matrix(3), 2, 2, -1), y, ", negative on the diagonal");
  }
}

// a has the entries. The first row is long, and the second is empty.
TEST(AlgebraParity, SparseProducts) {
  for (const Index n : orders()) {
    const int rows = static_cast<int>(n) + 2;
    std::vector<int> v;
    std::vector<int> u{1};
    for (int i = 0; i < rows; ++i) {
      for (int k = 0; n > 0 && k < (i == 0 ? 41 : i == 1 ? 0 : 3); ++k) {
        v.push_back((i * i + 5 * k) % static_cast<int>(n) + 1);
      }
      u.push_back(static_cast<int>(v.size()) + 1);
    }
    const Twin csr(
        "csr_matrix_times_vector",
        [&](auto& a, auto& b) {
          return csr_matrix_times_vector(rows, n, host_column(a), v, u, host_column(b));
        },
        [&](auto& a, auto& b) { return csr_matrix_times_vector(rows, n, a, v, u, b); });
    const auto sparse = [&](const Vars& w) {
      return csr_to_sparse_matrix(rows, n, host_column(w), v, u);
    };
    const Twin typed(
        csr.name, [&](auto& a, auto& b) { return multiply(sparse(a), b); },
        [&](auto& a, auto& b) {
          const auto on_device = to_matrix_cl(sparse(from_matrix_cl(a)));
          static_assert(Sparse<decltype(on_device)> && !Container<decltype(on_device)>);
          return multiply(to_matrix_cl(from_matrix_cl(on_device)), b);
        });
    const MatrixXd w = scattered_numbers(std::ssize(v), 1);
    const MatrixXd b = scattered_numbers(n, 1, 2);
    csr.compare(w, b);
    typed.compare(w, scattered_numbers(n, 3, 2), ", as a sparse matrix");
    if (n == 7) {
      csr.compare(w, scattered_numbers(6, 1));
      v[3] = 8;
      csr.compare(w, b, ", a column out of range");
      u[1] = 99;
      csr.compare(w, b, ", rows that fall");
    }
  }
}

// Small enough for a simulator. The factor and the elimination take two strips each, and the last
// product is deep enough to be cut into parts.
TEST(AlgebraParity, EveryKernel) {
  Twin("mdivide_left_spd", [](auto& a, auto& b) {
    return mdivide_left_spd(a, b);
  }).compare(definite(35), scattered_numbers(35, 9));
  Twin("mdivide_left", [](auto& a, auto& b) {
    return mdivide_left(a, b);
  }).compare(general(11), scattered_numbers(11, 1));
  Twin("chol2inv", [](auto& a, auto&) { return chol2inv(a); }).compare(triangle(3), none);
  Twin("crossprod", [](auto& a, auto&) {
    return crossprod(a);
  }).compare(scattered_numbers(257, 2), none);
}

// Data alone, transposes and blocks take other paths to the kernels.
TEST(AlgebraParity, DataAndViews) {
  const MatrixXd a = general(9);
  const auto numbers = [](const MatrixXd& x) { return Numbers{{x.data(), x.data() + x.size()}}; };
  expect_parity(
      {.name = "mdivide_left", .label = "data, by a transposed block", .x = 7, .floor = 1},
      [&] { return numbers(mdivide_left(a.block(1, 1, 7, 7).transpose(), a.block(0, 2, 7, 3))); },
      [&] {
        const opencl::Tree x(to_matrix_cl(a));
        using Data = opencl::Expression<double>;
        return numbers(from_matrix_cl(
            mdivide_left(Data(x.block(1, 1, 7, 7).transposed()), Data(x.block(0, 2, 7, 3)))));
      });
}

}  // namespace
}  // namespace gemel::test::algebra
