// Prints what ranks_test.py checks. It runs under mpirun.
#include <test/parallel/powers.hpp>

#include <iostream>

struct Third {
  auto operator()(const auto& shared, const auto&, const auto&, const auto&,
                  std::ostream* out) const {
    *out << 1.0 / 3 << '\n';
    return shared;
  }
};

int main() try {
  stan::math::mpi_cluster cluster;
  cluster.listen();
  if (cluster.rank_ != 0) {
    return 0;
  }
  const auto report = [](const gemel::test::PowersProblem& problem, int spoiled = -1) {
    try {
      const double error = problem.error(spoiled, &std::cout);
      std::cout << (error < 1e-12 ? " right " : " wrong ") << gemel::mpi::data_transfers() << '\n';
    } catch (const std::domain_error& rejection) {
      std::cout << ' ' << rejection.what() << '\n';
    }
  };
  const gemel::test::PowersProblem problem(6);
  report(problem);
  report(problem, 3);
  report(problem, 0);
  report(problem);
  report(gemel::test::PowersProblem(6, 2.5));
  report(problem);
  report(gemel::test::PowersProblem(1));
  for (int other = 0; other < 20; ++other) {
    static_cast<void>(gemel::test::PowersProblem(4, other).error());
  }
  report(problem);
  std::cout.precision(9);
  const std::vector<Eigen::VectorXd> own(3);
  stan::math::map_rect<2, Third>(Eigen::VectorXd(), own, std::vector<std::vector<double>>(3),
                                 std::vector<std::vector<int>>(3), &std::cout);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
