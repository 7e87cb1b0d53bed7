// The jobs of map_rect as plain numbers, which any thread or process can run.
#pragma once

#include <stan/math/parallel/tasks.hpp>
#include <stan/math/support/eigen.hpp>

#include <span>
#include <vector>

namespace gemel {

// A column for each output: its value, then its partials for the shared and for the job's own
// parameters, where those are vars.
using JobResult = Eigen::MatrixXd;

using JobFunction = JobResult (*)(const Eigen::VectorXd& shared, const Eigen::VectorXd& own,
                                  const std::vector<double>& reals, const std::vector<int>& ints,
                                  std::ostream* messages);

// Each function gets its number before main starts, so that all ranks of a program agree on it.
inline std::vector<JobFunction>& job_functions() {
  static std::vector<JobFunction> all;
  return all;
}
template <JobFunction function>
inline const std::size_t job_number = [] {
  job_functions().push_back(function);
  return job_functions().size() - 1;
}();

struct Jobs {
  std::size_t function;
  const Eigen::VectorXd& shared;
  std::span<const Eigen::VectorXd> own;
  std::span<const std::vector<double>> reals;
  std::span<const std::vector<int>> ints;

  Jobs range(std::size_t first, std::size_t count) const {
    return {function, shared, own.subspan(first, count), reals.subspan(first, count),
            ints.subspan(first, count)};
  }

  std::vector<JobResult> run_here(int threads, std::ostream* messages) const {
    std::vector<JobResult> results(own.size());
    run_tasks(std::ssize(own), threads, messages, [&](Index job, std::ostream* out) {
      results[job] = job_functions()[function](shared, own[job], reals[job], ints[job], out);
    });
    return results;
  }
};

}  // namespace gemel
