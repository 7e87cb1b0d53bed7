#define STAN_THREADS
#include <stan/math/names/distributions/normal.hpp>
#include <stan/math/names/matrix/reductions.hpp>
#include <stan/math/names/parallel/map_rect.hpp>
#include <stan/math/names/parallel/reduce_sum.hpp>
#include <test/parallel/powers.hpp>
#include <test/support/containers.hpp>

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <sstream>

namespace {

using namespace stan::math;
using namespace gemel::test;
using Eigen::VectorXd;
using Parallel = OnTape;

auto on_threads(int count, auto f) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, count);
  return tbb::task_arena(count).execute(f);
}

// Has vars in its terms, in a shared vector and in a tuple beside data.
struct Grouped {
  auto operator()(const auto& y, int first, int last, std::ostream*, const auto& means,
                  const auto& scale_and_groups) const {
    const auto& [scale, groups] = scale_and_groups;
    EXPECT_EQ(last - first + 1, std::ssize(y));
    std::decay_t<decltype(scale)> total = 0.0;
    for (int n = first; n <= last; ++n) {
      total += normal_lpdf(y[n - first], means[groups[n]], scale);
    }
    return total;
  }
};

struct GroupedProblem {
  static constexpr int size = 1003;
  std::vector<int> groups;
  VectorXd point = some_vector(size + 4).array().abs() + 0.1;

  GroupedProblem() {
    for (int n = 0; n < size; ++n) {
      groups.push_back(n * n % 3);
    }
  }

  // The gradient, then the value.
  VectorXd solve(int threads, auto total) const {
    return on_threads(threads, [&] {
      const auto f = [&](const auto& x) {
        const std::vector<var> y(x.data(), x.data() + size);
        return total(y, multiply(x.segment(size, 3), 2.0), std::tie(x[size + 3], groups));
      };
      VectorXd found(size + 5);
      gradient(f, point, found[size + 4], found.data(), found.data() + size + 4);
      return found;
    });
  }
};

TEST_F(Parallel, SumsMatchOneCall) {
  const GroupedProblem problem;
  const VectorXd expected = problem.solve(1, [](const auto& y, const auto&... shared) {
    return Grouped()(y, 0, GroupedProblem::size - 1, nullptr, shared...);
  });
  for (const int grainsize : {1, 7, 400, 5000}) {
    const auto dynamic = [&](const auto& y, const auto&... shared) {
      return reduce_sum<Grouped>(y, grainsize, nullptr, shared...);
    };
    const auto fixed = [&](const auto& y, const auto&... shared) {
      return reduce_sum_static<Grouped>(y, grainsize, nullptr, shared...);
    };
    const VectorXd on_one = problem.solve(1, fixed);
    EXPECT_TRUE(on_one.isApprox(expected, 1e-13));
    for (const int threads : {1, 2, 5}) {
      EXPECT_TRUE(problem.solve(threads, dynamic).isApprox(expected, 1e-13));
      EXPECT_EQ(problem.solve(threads, fixed), on_one) << threads << " threads";
    }
  }
}

struct Announcing {
  auto operator()(const std::vector<int>& terms, int, int, std::ostream* out, const auto& x) const {
    for (const int term : terms) {
      *out << term << ' ';
      check_nonnegative("Announcing", "term", term);
    }
    return x * x * static_cast<double>(terms.size());
  }
};

TEST_F(Parallel, OutputAndTheFirstFailureAreThoseOfALoop) {
  on_threads(4, [] {
    const nested_rev_autodiff scope;
    const var x = 3;
    std::ostringstream out;
    try {
      reduce_sum<Announcing>(std::vector{1, 2, 3, -4, 5, -6, 7}, 1, &out, x);
      ADD_FAILURE();
    } catch (const std::domain_error& error) {
      EXPECT_STREQ(error.what(), "Announcing: term is -4, but must be nonnegative!");
    }
    EXPECT_EQ(out.str(), "1 2 3 -4 ");
    reduce_sum<Announcing>(std::vector{1, 2, 3}, 1, &out, x).grad();
    EXPECT_EQ(x.adj(), 18);
  });
}

struct Nesting {
  var operator()(const std::vector<int>& terms, int, int, std::ostream*, const var& x) const {
    std::ostringstream out;
    return reduce_sum<Announcing>(terms, 1, &out, x);
  }
};

TEST_F(Parallel, SumsNestAndTakeEveryScalar) {
  on_threads(3, [] {
    const nested_rev_autodiff scope;
    const std::vector<int> terms(50, 1);
    const var x = 3;
    reduce_sum<Nesting>(terms, 10, nullptr, x).grad();
    EXPECT_EQ(x.adj(), 300);
    std::ostringstream out;
    EXPECT_EQ(reduce_sum<Announcing>(terms, 1, &out, 3.0), 450);
    EXPECT_EQ(reduce_sum_static<Announcing>(terms, 4, &out, fvar<double>(3, 1)).d_, 300);
    EXPECT_EQ(reduce_sum<Announcing>(std::vector<int>{}, 1, &out, 3.0), 0);
    EXPECT_THROW(reduce_sum<Announcing>(terms, 0, &out, 3.0), std::domain_error);
  });
}

TEST_F(Parallel, AStaticSliceIsNoLongerThanTheGrainsize) {
  for (const int terms : {1, 10, 99, 1000}) {
    for (const int grainsize : {1, 3, 10, 1000}) {
      const auto slicing = gemel::Slicing::fixed(terms, grainsize, 5);
      for (int s = 0; s < slicing.slices; ++s) {
        const auto length = slicing.first_term(s + 1) - slicing.first_term(s);
        EXPECT_TRUE(length >= 1 && length <= grainsize);
      }
      EXPECT_EQ(slicing.first_term(slicing.first_slice(slicing.blocks)), terms);
    }
  }
}

TEST_F(Parallel, MapRectMatchesItsClosedForm) {
  for (const int threads : {1, 3}) {
    on_threads(threads, [] {
      const PowersProblem problem(7);
      EXPECT_LT(problem.error(), 1e-13);
      EXPECT_THROW(problem.error(4), std::domain_error);
      EXPECT_LT(problem.error(), 1e-13);
      EXPECT_EQ(PowersProblem(0).error(), 0);
    });
  }
}

TEST_F(Parallel, MapRectRefusesRaggedJobs) {
  PowersProblem problem(3);
  problem.reals[2].push_back(1);
  EXPECT_THROW(problem.error(), std::invalid_argument);
  problem.reals.pop_back();
  EXPECT_THROW(problem.error(), std::invalid_argument);
}

}  // namespace
