// Times the value and gradient of each registered case with Google Benchmark.
#include <bench/function_cases/cases.hpp>

#include <benchmark/benchmark.h>

#include <exception>
#include <utility>

namespace bench {

void add_case(const std::string& name, int size, std::function<Evaluation()> prepare) {
  // The arguments stay on the outer tape, so making them is not timed.
  const auto run = [size, prepare = std::move(prepare), evaluate = Evaluation(), value = 0.0,
                    turn = 0](benchmark::State& state) mutable {
    // Small calls share a sweep, as they would in a model, so that its fixed cost is not counted.
    const int turns = size > 1 && size <= 16 ? 16 : 1;
    const auto differentiate = [&] {
      const stan::math::nested_rev_autodiff scope;
      var total = evaluate(turn ^= 1);
      for (int i = 1; i < turns; ++i) {
        total += evaluate(turn ^= 1);
      }
      total.grad();
      return total.val();
    };
    try {
      if (!evaluate) {
        evaluate = prepare();
        value = differentiate();
      }
      while (state.KeepRunningBatch(size == 1 ? scalar_calls : turns)) {
        benchmark::DoNotOptimize(differentiate());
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
