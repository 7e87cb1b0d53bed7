// Times the value and gradient of each registered case with Google Benchmark.
#include <bench/function_cases/cases.hpp>

#include <benchmark/benchmark.h>

#include <exception>
#include <utility>

namespace bench {

void add_case(const std::string& name, int size, std::function<Evaluation()> prepare) {
  // The arguments stay on the outer tape, so making them is not timed.
  const auto run = [size, prepare = std::move(prepare), evaluate = Evaluation(),
                    value = 0.0](benchmark::State& state) mutable {
    const auto differentiate = [&](int turn) {
      const stan::math::nested_rev_autodiff scope;
      var total = evaluate(turn);
      total.grad();
      return total.val();
    };
    try {
      if (!evaluate) {
        evaluate = prepare();
        value = differentiate(1);
      }
      int turn = 0;
      while (state.KeepRunningBatch(size == 1 ? scalar_calls : 1)) {
        benchmark::DoNotOptimize(differentiate(turn));
        turn = 1 - turn;
      }
      state.counters["value"] = value;
    } catch (const std::exception& error) {
      state.SkipWithError(error.what());
    }
  };
  benchmark::RegisterBenchmark((name + ":" + std::to_string(size)).c_str(), run);
}

}  // namespace bench

BENCHMARK_MAIN();
