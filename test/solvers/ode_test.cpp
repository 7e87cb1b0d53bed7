#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/solvers/dae.hpp>
#include <stan/math/names/solvers/ode.hpp>

#include <test/solvers/expect.hpp>

namespace gemel::test {
namespace {

using namespace stan::math;

// Every system has one type, so that each solver is compiled once.
struct Dynamics {
  std::function<Column<double>(double, const Column<double>&, const Column<double>&)> on_data;
  std::function<Column<var>(double, const Column<var>&, const Column<var>&)> on_tape;

  template <class F>
  Dynamics(F f) : on_data(f), on_tape(f) {}  // NOLINT(google-explicit-constructor)

  template <class Y>
  Column<Y> operator()(double t, const Column<Y>& y, std::ostream*, const auto& p) const {
    if constexpr (Var<Y>) {
      return on_tape(t, y, p.template cast<var>());
    } else {
      return on_data(t, y, p);
    }
  }
};

enum Solver { rk45, ckrk, adams, bdf, adjoint_adams, adjoint_bdf };

template <class S>
Column<S> solve_with(Solver solver, const Dynamics& f, const Column<S>& y0, S t0,
                     const std::vector<S>& ts, const Column<S>& p, double steps = 1e6) {
  constexpr double tol = 1e-10;
  const Eigen::VectorXd tols = Eigen::VectorXd::Constant(y0.size(), tol);
  const int choice = solver == adjoint_adams ? 1 : 2;
  switch (solver) {
    case rk45:
      return end_to_end(ode_rk45_tol(f, y0, t0, ts, tol, tol, steps, nullptr, p));
    case ckrk:
      return end_to_end(ode_ckrk_tol(f, y0, t0, ts, tol, tol, steps, nullptr, p));
    case adams:
      return end_to_end(ode_adams_tol(f, y0, t0, ts, tol, tol, steps, nullptr, p));
    case bdf:
      return end_to_end(ode_bdf_tol(f, y0, t0, ts, tol, tol, steps, nullptr, p));
    default:
      return end_to_end(ode_adjoint_tol_ctl(f, y0, t0, ts, tol, tols, tol, tols, tol, tol, steps,
                                            20, choice, choice, choice, nullptr, p));
  }
}

// A logistic population, and a decay driven by time.
const auto growth = [](double t, const auto& y, const auto& p) {
  return column(p[0] * y[0] * (1 - y[0] / p[1]), -t * p[0] * y[1]);
};

template <class S>
Column<S> exact_growth(const S& a, const S& b, const S& t0, const S& t, const S& r, const S& k) {
  return column(k / (1 + (k / a - 1) * exp(-r * (t - t0))), b * exp(-r * (t * t - t0 * t0) / 2));
}

// The first state feeds the second.
const auto chain = [](double, const auto& y, const auto& p) {
  return column(-p[0] * y[0], p[0] * y[0] - p[1] * y[1]);
};

Column<var> exact_chain(const Column<var>& x, const std::vector<double>& ts) {
  std::vector<Column<var>> states;
  states.reserve(ts.size());
  for (const double t : ts) {
    const var first = exp(-x[2] * t);
    const var second = exp(-x[3] * t);
    states.push_back(
        column(x[0] * first, x[1] * second + x[0] * x[2] * (first - second) / (x[3] - x[2])));
  }
  return end_to_end(states);
}

void expect_chain(Solver solver, const Eigen::VectorXd& at, const std::vector<double>& ts,
                  double steps = 1e6) {
  expect_same_map(
      [&](const Column<var>& x) {
        return solve_with<var>(solver, chain, x.head(2), 0, {ts.begin(), ts.end()}, x.tail(2),
                               steps);
      },
      [&](const Column<var>& x) { return exact_chain(x, ts); }, at, 1e-7);
}

class Ode : public testing::TestWithParam<Solver> {
 protected:
  static void expect_failure(const std::string& text, const Dynamics& f, double t0 = 0,
                             const std::vector<double>& ts = {2}, double steps = 1e6) {
    expect_error(text, [&] { solve_with(GetParam(), f, column(1.0), t0, ts, column(1.0), steps); });
    expect_error(text, [&] {
      solve_with<var>(GetParam(), f, column(var(1)), t0, {ts.begin(), ts.end()}, column(var(1)),
                      steps);
    });
  }
};

TEST_P(Ode, DifferentiatesStateTimesAndParameters) {
  expect_same_map(
      [](const Column<var>& x) {
        return solve_with<var>(GetParam(), growth, x.head(2), x[2], {x[3], x[4], x[5]}, x.tail(2));
      },
      [](const Column<var>& x) {
        const auto at = [&](const var& t) { return exact_growth(x[0], x[1], x[2], t, x[6], x[7]); };
        return end_to_end(std::vector{at(x[3]), at(x[4]), at(x[5])});
      },
      column(0.4, 2.0, -0.3, 0.5, 0.5, 3.0, 1.1, 5.0), 1e-7);
}

TEST_P(Ode, SolvesData) {
  expect_close(solve_with(GetParam(), growth, column(0.4, 2.0), 0.1, {2.0}, column(1.1, 5.0)),
               exact_growth(0.4, 2.0, 0.1, 2.0, 1.1, 5.0), 1e-8);
}

// The state never moves, so only the sensitivities can keep the steps short.
TEST_P(Ode, ControlsTheGradientsErrorAtAnEquilibrium) {
  expect_chain(GetParam(), column(0.0, 0.0, 3.0, 0.5), {1, 6});
}

TEST_P(Ode, StopsAtTheLastTime) {
  const auto bounded = [](double t, const auto& y, const auto&) {
    return t > 2 ? throw UsersError() : column(-y[0]);
  };
  EXPECT_NEAR(solve_with(GetParam(), bounded, column(1.0), 0.0, {2.0}, column(1.0))[0],
              std::exp(-2), 1e-8);
}

// Vector operations record steps, which the forward sweep cannot run. A loop takes several sweeps.
TEST_P(Ode, DifferentiatesVectorisedAndLongSystems) {
  const Eigen::VectorXd at = Eigen::VectorXd::LinSpaced(18, 0.2, 2);
  const auto exact = [](const Column<var>& x) {
    Column<var> y(9);
    for (Index i = 0; i < 9; ++i) {
      y[i] = x[i] * exp(-x[9 + i]);
    }
    return y;
  };
  const Dynamics vectorised = []<class Y>(double, const Y& y, const Y& p) {
    return Y(minus(elt_multiply(p, y)));
  };
  const Dynamics looped = []<class Y>(double, const Y& y, const Y& p) {
    return Y(-p.cwiseProduct(y));
  };
  for (const Dynamics& f : {vectorised, looped}) {
    expect_same_map(
        [&](const Column<var>& x) {
          return solve_with<var>(GetParam(), f, x.head(9), 0, {1}, x.tail(9));
        },
        exact, at, 1e-7);
  }
}

TEST_P(Ode, IgnoresAnInfinitePartialOfAConstant) {
  const auto f = []<class Y>(double, const Y& y, const Y& p) {
    const ScalarOf<Y> zero = 0;
    return column(exp(-1 / (zero * zero + 1e-200)) - p[0] * y[0]);
  };
  expect_same_map(
      [&](const Column<var>& x) {
        return solve_with<var>(GetParam(), f, x.head(1), 0, {1}, x.tail(1));
      },
      [](const Column<var>& x) { return column(x[0] * exp(-x[1])); }, column(1.0, 3.0), 1e-7);
}

TEST_P(Ode, RejectsWhatItCannotSolve) {
  const Dynamics decay = [](double, const auto& y, const auto&) { return column(-y[0]); };
  expect_failure("max_num_steps = 3", decay, 0, {2}, 3);
  expect_failure("Output times[1] is 2, but must be after the initial time, 2", decay, 2);
  expect_failure("Output times[2] is 1", decay, 0, {2, 1});
  expect_failure("Output times[1] is inf", decay, 0, {inf});
  expect_failure("failed at time",
                 [](double, const auto& y, const auto&) { return column(y[0] * y[0]); });
  for (const double from : {-1.0, 1.0}) {
    expect_failure("failed at time", [=](double t, const auto& y, const auto&) {
      return column(y[0] * (t > from ? std::nan("") : -1));
    });
  }
  expect_error<std::invalid_argument>("The function's result", [] {
    solve_with(GetParam(), growth, column(1.0, 1.0, 1.0), 0.0, {1.0}, column(1.0, 1.0));
  });
  expect_error<std::invalid_argument>("must not be empty", [&] {
    solve_with(GetParam(), decay, column(1.0), 0.0, {}, column(1.0));
  });
}

// At each call in turn: in a slope, in a Jacobian, and for the adjoint in the sweep.
TEST_P(Ode, PassesOnTheUsersException) {
  int calls_left = 0;
  const Dynamics f = [&](double, const auto& y, const auto& p) {
    return calls_left-- == 0 ? throw UsersError() : column(-p[0] * y[0]);
  };
  const auto run = [&] {
    solve_with<var>(GetParam(), f, column(var(1)), 0, {1e-3}, column(var(1)))[0].grad();
  };
  calls_left = -1;
  run();
  for (int call = -calls_left - 2; call >= 0; --call) {
    calls_left = call;
    expect_error<UsersError>("the user's own", run);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Ode,
                         testing::Values(rk45, ckrk, adams, bdf, adjoint_adams, adjoint_bdf));

// Adams's error estimate assumes a smooth derivative, so it is not among these.
TEST(DosedOde, CrossesAJump) {
  const auto dosed = [](double t, const auto& y, const auto& p) {
    return column((t > 1) * p[0] - y[0]);
  };
  for (const Solver solver : {rk45, ckrk, bdf, adjoint_bdf}) {
    expect_same_map(
        [&](const Column<var>& x) {
          return solve_with<var>(solver, dosed, x.head(1), 0, {2}, x.tail(1));
        },
        [](const Column<var>& x) {
          return column(x[0] * std::exp(-2) + x[1] * (1 - std::exp(-1)));
        },
        column(1.0, 3.0), 1e-7);
  }
}

TEST(StiffOde, TakesFewStepsWithBdf) {
  const Eigen::VectorXd at = column(1.0, 0.5, 1e6, 0.3);
  expect_chain(bdf, at, {1e-6, 1, 10}, 1000);
  expect_chain(adjoint_bdf, at, {1e-6, 1, 10}, 2000);
  expect_error("max_num_steps",
               [&] { solve_with<double>(rk45, chain, at.head(2), 0, {1}, at.tail(2), 1000); });
}

TEST(OdeNames, HaveStansDefaultTolerances) {
  const Dynamics f = growth;
  const Eigen::VectorXd y0 = column(0.4, 2.0);
  const Eigen::VectorXd p = column(1.1, 5.0);
  const std::vector<double> ts{0.7, 2};
  const Eigen::VectorXd exact = exact_growth(0.4, 2.0, 0.0, 0.7, 1.1, 5.0);
  expect_close(ode_rk45(f, y0, 0.0, ts, nullptr, p)[0], exact, 1e-5);
  expect_close(ode_ckrk(f, y0, 0.0, ts, nullptr, p)[0], exact, 1e-5);
  expect_close(ode_adams(f, y0, 0.0, ts, nullptr, p)[0], exact, 1e-8);
  expect_close(ode_bdf(f, y0, 0.0, ts, nullptr, p)[0], exact, 1e-8);
  expect_error("Relative tolerance is 0",
               [&] { ode_bdf_tol(f, y0, 0.0, ts, 0, 1, 1, nullptr, p); });
  expect_error<std::invalid_argument>("solver_backward is 3", [&] {
    ode_adjoint_tol_ctl(f, y0, 0.0, ts, 1, y0, 1, y0, 1, 1, 1, 1, 1, 1, 3, nullptr, p);
  });
}

TEST(OdeNames, TakeArraysInTheOlderForms) {
  const auto f = [](double, const auto& y, const auto& theta, const auto& x_r, const auto& x_i,
                    std::ostream*) { return std::vector{-theta[0] * x_r[0] * x_i[0] * y[0]}; };
  const std::vector<double> one{1};
  expect_same_map(
      [&](const Column<var>& x) {
        const std::vector<var> theta{x[0]};
        return column(
            integrate_ode_rk45(f, one, 0, one, theta, {0.5}, {3}, nullptr, 1e-9, 1e-9, 1e3)[0][0],
            integrate_ode_adams(f, one, 0, one, theta, {0.5}, {3})[0][0],
            integrate_ode_bdf(f, one, 0, one, theta, {0.5}, {3})[0][0]);
      },
      [](const Column<var>& x) { return Column<var>::Constant(3, exp(-1.5 * x[0])); }, column(0.8),
      1e-8);
}

TEST(OdeArguments, MayBeTuplesArraysMatricesAndRepeats) {
  const auto f = [](double, const auto& y, std::ostream*, const auto& both, const auto& matrices,
                    const auto& again) {
    const auto& [rate, power] = both;
    return column(-(rate * power + matrices[1](0, 1) + again[0]) * y[0]);
  };
  expect_same_map(
      [&](const Column<var>& x) {
        Eigen::Matrix<var, Dynamic, Dynamic> matrix(2, 2);
        matrix << 7, x[1], 8, 9;
        return ode_rk45_tol(f, column(1.0), 0, std::vector{1.0}, 1e-9, 1e-9, 100, nullptr,
                            std::forward_as_tuple(x[0], 2), std::vector{matrix, matrix},
                            to_var_value(x))[0];
      },
      [](const Column<var>& x) { return column(exp(-3 * x[0] - x[1])); }, column(0.2, 0.5), 1e-8);
}

TEST(OdeForwardMode, GivesTheHessian) {
  using D = Dual<var>;
  const auto f = [](const auto& t, const auto& y, std::ostream*, const auto& rate) {
    return column(-t * rate * y[0] * y[0]);
  };
  expect_same_hessian(
      [&](const Column<D>& x) {
        return ode_rk45_tol(f, x.head(1), x[1], std::vector{x[2]}, 1e-10, 1e-10, 1000, nullptr,
                            x[3])[0][0];
      },
      [](const Column<D>& x) { return 1 / (1 / x[0] + x[3] * (x[2] * x[2] - x[1] * x[1]) / 2); },
      column(1.5, 0.3, 1.2, 0.7), 1e-7);
}

// The chain, with a third state that conserves the total.
const auto conserved = [](double, const auto& y, const auto& slope, std::ostream*,
                          const auto& rates, const auto& total) {
  return column(slope[0] + rates[0] * y[0], slope[0] + slope[1] + rates[1] * y[1],
                y[0] + y[1] + y[2] - total);
};

TEST(Dae, MatchesAClosedFormAlsoWhenStiff) {
  const std::vector<double> ts{1e-5, 0.5, 4};
  const auto exact = [&](const Column<var>& x) {
    const Column<var> y = exact_chain(x, ts);
    return column(y[0], y[1], x[4] - y[0] - y[1], y[2], y[3], x[4] - y[2] - y[3], y[4], y[5],
                  x[4] - y[4] - y[5]);
  };
  // A guess will do for the slope and for the algebraic state.
  for (const bool is_consistent : {true, false}) {
    const auto solver = [&](const Column<var>& x) {
      const Column<var> y0 = column(x[0], x[1], is_consistent ? x[4] - x[0] - x[1] : var(0));
      const Column<var> slope = is_consistent
                                    ? column(-x[2] * x[0], x[2] * x[0] - x[3] * x[1], x[3] * x[1])
                                    : column(var(0), 0, 0);
      return end_to_end(
          dae(conserved, y0, slope, 0, ts, nullptr, Column<var>(x.segment(2, 2)), x[4]));
    };
    expect_same_map(solver, exact, column(1.0, 0.5, 2.0, 0.3, 2.5), 1e-7);
    expect_same_map(solver, exact, column(1.0, 0.5, 1e5, 0.3, 2.5), 1e-7);
  }
}

TEST(Dae, RejectsWhatItCannotSolve) {
  const auto f = [](double t, const auto& y, const auto& slope, std::ostream*, int kind) {
    if (kind == 1 && t > 0.5) {
      throw UsersError();
    }
    return column(slope[0] - y[1], kind == 2 ? y[0] - t : y[1] - y[0] * y[0]);
  };
  const auto run = [&](int kind, double end, double steps) {
    return dae_tol(f, column(1.0, 1.0), column(1.0, 0.0), 0, {end}, 1e-9, 1e-9, steps, nullptr,
                   kind)[0];
  };
  expect_close(run(0, 0.5, 1000), column(2.0, 4.0), 1e-7);
  expect_error("max_num_steps = 5", [&] { run(0, 0.5, 5); });
  expect_error("failed at time", [&] { run(0, 2, 1e6); });
  expect_error<UsersError>("the user's own", [&] { run(1, 0.9, 1000); });
  expect_error("index is greater than 1", [&] { run(2, 0.5, 1000); });
}

TEST(Dae, GivesTheHessian) {
  using D = Dual<var>;
  const auto f = [](double, const auto& y, const auto& slope, std::ostream*, const auto& rate) {
    return column(slope[0] + y[1], y[1] - rate * y[0]);
  };
  expect_same_hessian(
      [&](const Column<D>& x) {
        return dae(f, column(x[0], x[0] * x[1]), column(0.0, 0.0), 0, {1.0}, nullptr, x[1])[0][1];
      },
      [](const Column<D>& x) { return x[1] * x[0] * exp(-x[1]); }, column(1.5, 0.7), 1e-7);
}

}  // namespace
}  // namespace gemel::test
