// A map_rect problem with a closed form, for the tests of threads and of ranks.
#pragma once

#include <stan/math/names/derivatives.hpp>
#include <stan/math/names/parallel/map_rect.hpp>

namespace gemel::test {

// Output k of a job is (k + 1) x shared own^2, for k below the job's count.
struct Powers {
  auto operator()(const auto& shared, const auto& own, const std::vector<double>& x,
                  const std::vector<int>& count, std::ostream* out) const {
    if (out != nullptr) {
      *out << count[0];
    }
    stan::math::check_positive("Powers", "own", own[0]);
    ColumnOf<decltype(shared[0] * own[0])> result(count[0]);
    for (int k = 0; k < count[0]; ++k) {
      result[k] = (k + 1) * x[0] * shared[0] * own[0] * own[0];
    }
    return result;
  }
};

struct PowersProblem {
  int jobs;
  std::vector<std::vector<double>> reals;
  std::vector<std::vector<int>> counts;

  explicit PowersProblem(int count, double offset = 0.5) : jobs(count) {
    for (int job = 0; job < jobs; ++job) {
      reals.push_back({job + offset});
      counts.push_back({(job + 1) % 3});
    }
  }

  // The largest error in the outputs' sum and its gradient. The job `spoiled` gets a bad argument.
  double error(int spoiled = -1, std::ostream* out = nullptr) const {
    Eigen::VectorXd point = Eigen::VectorXd::LinSpaced(jobs + 1, 0.25, 1.5);
    if (spoiled >= 0) {
      point[spoiled + 1] = -1;
    }
    const auto total = [&](const auto& x) {
      std::vector<ColumnOf<ScalarOf<decltype(x)>>> own;
      for (int job = 0; job < jobs; ++job) {
        own.push_back(x.segment(job + 1, 1));
      }
      return stan::math::map_rect<1, Powers>(x.head(1), own, reals, counts, out).sum();
    };
    double value = 0;
    Eigen::VectorXd slopes;
    stan::math::gradient(total, point, value, slopes);
    double exact = 0;
    for (int job = 0; job < jobs; ++job) {
      const double own = point[job + 1];
      const double term =
          counts[job][0] * (counts[job][0] + 1) * 0.5 * reals[job][0] * point[0] * own * own;
      exact += term;
      slopes[0] -= term / point[0];
      slopes[job + 1] -= 2 * term / own;
    }
    Eigen::VectorXd errors(slopes.size() + 2);
    errors << value - exact, total(point) - exact, slopes;
    return errors.cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
  }
};

}  // namespace gemel::test
