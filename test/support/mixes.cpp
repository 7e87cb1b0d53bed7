#include <test/support/mixes.hpp>

#include <test/support/parity_record.hpp>

#include <gtest/gtest.h>

#include <stdexcept>

namespace gemel::test {

Answer differentiate(const Evaluate<double>& evaluate, const Inputs<double>& inputs) {
  return {evaluate(), Columns(inputs.size()), {}, {}};
}

Answer differentiate(const Evaluate<var>& evaluate, const Inputs<var>& inputs) {
  Answer answer{{}, Columns(inputs.size()), {}, {}};
  for (const var& value : evaluate()) {
    answer.values.push_back(value.val());
    value.adj() += 1;
  }
  stan::math::grad();
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    for (const var& x : inputs[i] != nullptr ? *inputs[i] : std::vector<var>()) {
      answer.gradient[i].push_back(x.adj());
    }
  }
  return answer;
}

Answer differentiate(const Evaluate<Dual<double>>& evaluate, const Inputs<Dual<double>>& inputs) {
  Answer answer{{}, Columns(inputs.size()), {}, {}};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i] != nullptr) {
      inputs[i]->front().d_ = 1;
      const Dual<double> value = evaluate().front();
      inputs[i]->front().d_ = 0;
      answer.values = {value.val_};
      answer.gradient[i] = {value.d_};
    }
  }
  return answer;
}

Answer differentiate(const Evaluate<Dual<var>>& evaluate, const Inputs<Dual<var>>& inputs) {
  Answer answer{{}, Columns(inputs.size()), Columns(inputs.size()), {}};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i] == nullptr) {
      continue;
    }
    stan::math::set_zero_all_adjoints_nested();
    const stan::math::nested_rev_autodiff scope;
    const var unseeded = std::exchange(inputs[i]->front().d_, 1);
    const Dual<var> value = evaluate().front();
    inputs[i]->front().d_ = unseeded;
    value.d_.grad();
    answer.values = {value.val_.val()};
    answer.gradient[i] = {value.d_.val()};
    for (const auto* input : inputs) {
      answer.hessian[i].push_back(input != nullptr ? input->front().val_.adj() : 0);
    }
  }
  return answer;
}

Answer Variant::run(const Columns& args) const {
  Answer answer;
  try {
#ifdef STAN_OPENCL
    opencl::force_device(true);
    const std::size_t launches = opencl::launch_count();
    answer = call(args);
    if (mode == Mode::device && !args.front().empty() && !is_any_pair_deferred()) {
      EXPECT_GT(opencl::launch_count(), launches) << "the call fell back to the host";
    }
#else
    answer = call(args);
#endif
  } catch (const std::domain_error& error) {
    answer.error = std::string("domain_error: ") + error.what();
  } catch (const std::invalid_argument& error) {
    answer.error = std::string("invalid_argument: ") + error.what();
  }
  return answer;
}

std::string Variant::describe(std::size_t arity) const {
  constexpr std::array modes{"reverse", "propto", "forward", "second order", "device"};
  std::string text = modes.at(static_cast<std::size_t>(mode));
  for (std::size_t i = 0; i < arity; ++i) {
    text += i == 0 ? " (" : ", ";
    text += is_active(i) ? "parameter" : "data";
    text += is_vector(i) ? " vector" : "";
  }
  return text + ")";
}

}  // namespace gemel::test
