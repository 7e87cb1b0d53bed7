// A user's function of each job, on threads under STAN_THREADS and on ranks under STAN_MPI.
#pragma once

#include <stan/math/names/checks.hpp>
#include <stan/math/parallel/jobs.hpp>
#include <stan/math/parallel/leaves.hpp>
#include <stan/math/tape/control.hpp>

#ifdef STAN_MPI
#include <stan/math/mpi/cluster.hpp>
#endif

namespace gemel {

template <class S>
using ColumnOf = Eigen::Matrix<S, Dynamic, 1>;

// A JobFunction. Shared and Own are double or var.
template <class F, class Shared, class Own>
JobResult run_job(const Eigen::VectorXd& shared, const Eigen::VectorXd& own,
                  const std::vector<double>& reals, const std::vector<int>& ints,
                  std::ostream* messages) {
  if constexpr (!Var<Shared> && !Var<Own>) {
    return F()(shared, own, reals, ints, messages).transpose();
  } else {
    const stan::math::nested_rev_autodiff scope;
    const std::size_t first = tape.slot_count();
    const ColumnOf<Shared> shared_inputs = shared.cast<Shared>();
    const ColumnOf<Own> own_inputs = own.cast<Own>();
    const auto inputs = static_cast<Index>(tape.slot_count() - first);
    const ColumnOf<var> outputs = F()(shared_inputs, own_inputs, reals, ints, messages);
    JobResult result(1 + inputs, outputs.size());
    for (Index i = 0; i < outputs.size(); ++i) {
      if (i > 0) {
        tape.zero_adjoints();
      }
      outputs[i].grad();
      result(0, i) = outputs[i].val();
      std::copy_n(tape.adjoints() + first, inputs, &result(0, i) + 1);
    }
    return result;
  }
}

template <class F, class Shared, class Own>
auto map_jobs_apart(const ColumnOf<Shared>& shared, const std::vector<ColumnOf<Own>>& own,
                    const auto& reals, const auto& ints, std::ostream* messages) {
  const auto& shared_values = stan::math::value_of(shared);
  const auto& own_values = stan::math::value_of(own);
  const Jobs jobs{job_number<run_job<F, Shared, Own>>, shared_values, own_values, reals, ints};
#ifdef STAN_MPI
  const std::vector<JobResult> results = mpi::distribute(jobs, usable_threads(), messages);
#else
  const std::vector<JobResult> results = jobs.run_here(usable_threads(), messages);
#endif
  std::vector<ResultScalar<Shared, Own>> outputs;
  for (std::size_t job = 0; job < results.size(); ++job) {
    for (const auto& column : results[job].colwise()) {
      const auto& output = outputs.emplace_back(column[0]);
      if constexpr (Var<decltype(output)>) {
        Index next = 0;
        for_each_leaf_var(std::tie(shared, own[job]), [&](const var& input) {
          *tape.new_edges(1) = {column[++next], input.slot(), output.slot()};
        });
      }
    }
  }
  return outputs;
}

GEMEL_INLINE bool jobs_can_spread() {
#ifdef STAN_MPI
  return mpi::has_workers() || usable_threads() > 1;
#else
  return usable_threads() > 1;
#endif
}

template <class T>
void check_rectangular(const char* name, const std::vector<T>& rows) {
  for (const T& row : rows) {
    stan::math::check_size_match("map_rect", name, rows[0].size(), "another job's", row.size());
  }
}

}  // namespace gemel

namespace stan::math {

template <int call, class F, gemel::ColVector Shared, class Own>
auto map_rect(const Shared& shared_parameters, const std::vector<gemel::ColumnOf<Own>>& own,
              const std::vector<std::vector<double>>& reals,
              const std::vector<std::vector<int>>& ints, std::ostream* messages = nullptr) {
  using Result = gemel::ResultScalar<Shared, Own>;
  check_size_match("map_rect", "Jobs' parameters", own.size(), "their real data", reals.size());
  check_size_match("map_rect", "Jobs' parameters", own.size(), "their integer data", ints.size());
  gemel::check_rectangular("The first job's parameters", own);
  gemel::check_rectangular("The first job's real data", reals);
  gemel::check_rectangular("The first job's integer data", ints);
  const gemel::ColumnOf<gemel::ScalarOf<Shared>> shared = from_var_value(shared_parameters);

  const auto column = [](const std::vector<Result>& outputs) -> gemel::ColumnOf<Result> {
    return Eigen::Map<const gemel::ColumnOf<Result>>(outputs.data(), std::ssize(outputs));
  };
#if defined(STAN_THREADS) || defined(STAN_MPI)
  if constexpr (!gemel::Forward<Result>) {
    if (gemel::jobs_can_spread()) {
      return column(gemel::map_jobs_apart<F>(shared, own, reals, ints, messages));
    }
  }
#endif
  // On the caller's own tape, a job needs no sweep for each of its outputs.
  std::vector<Result> outputs;
  for (std::size_t job = 0; job < own.size(); ++job) {
    const gemel::ColumnOf<Result> found = F()(shared, own[job], reals[job], ints[job], messages);
    outputs.insert(outputs.end(), found.data(), found.data() + found.size());
  }
  return column(outputs);
}

}  // namespace stan::math

// stanc emits this for each call. A job function registers itself: see job_number.
#define STAN_REGISTER_MAP_RECT(call, functor)
