// Replaces CmdStan's main: evaluates or times a model's gradient, on whichever math library built
// it.
//
//   model DATA.json values         one JSON object a line, for each of a few fixed points
//   model DATA.json time SECONDS   the best mean time of one gradient, in seconds
//   model DATA.json memory COUNT   the process's peak resident bytes, after that many gradients
#include <stan/io/json/json_data.hpp>
#include <stan/model/gradient.hpp>
#include <stan/model/model_base.hpp>
#include <stan/services/util/create_rng.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <random>
#include <string>
#include <vector>

stan::model::model_base& new_model(stan::io::var_context& data, unsigned int seed,
                                   std::ostream* messages);

namespace {

using stan::model::model_base;

constexpr int point_count = 3;
constexpr int most_points = 600;  // tried in turn, if the model rejects all of the first

// The standard fixes mt19937's output, so every build sees the same points.
Eigen::VectorXd fixed_point(const model_base& model, int number) {
  std::mt19937 bits(number + 1);
  Eigen::VectorXd point(model.num_params_r());
  for (double& x : point) {
    x = (std::ldexp(static_cast<double>(bits()), -31) - 1) * 0.5 * (number % 6 + 1);
  }
  return point;
}

int first_accepted(const model_base& model) {
  for (int number = 0; number < most_points; ++number) {
    try {
      double log_density = 0;
      Eigen::VectorXd gradient;
      stan::model::gradient(model, fixed_point(model, number), log_density, gradient);
      return number;
    } catch (const std::domain_error&) {
      continue;
    }
  }
  return 0;
}

void print_field(const char* name, const Eigen::VectorXd& values) {
  std::cout << '"' << name << "\": [";
  for (Eigen::Index i = 0; i < values.size(); ++i) {
    std::cout << (i == 0 ? "\"" : ", \"") << values[i] << '"';
  }
  std::cout << ']';
}

void print_values(const model_base& model, Eigen::VectorXd point) {
  Eigen::VectorXd log_density(2);
  Eigen::VectorXd gradient;
  Eigen::VectorXd constrained;
  try {
    stan::model::gradient(model, point, log_density[0], gradient);
    log_density[1] = model.log_prob_jacobian(point, nullptr);
    auto rng = stan::services::util::create_rng(1, 1);
    model.write_array(rng, point, constrained, true, false);
  } catch (const std::domain_error&) {
    std::cout << "{}\n";
    return;
  }
  std::cout << std::setprecision(17) << '{';
  print_field("log_density", log_density);
  print_field("gradient", (std::cout << ", ", gradient));
  print_field("constrained", (std::cout << ", ", constrained));
  std::cout << "}\n";
}

double seconds_per_gradient(const model_base& model, double budget) {
  Eigen::VectorXd point = fixed_point(model, first_accepted(model));
  double log_density = 0;
  Eigen::VectorXd gradient;
  const auto time_batch = [&](long count) {
    const auto start = std::chrono::steady_clock::now();
    for (long i = 0; i < count; ++i) {
      point.array() += 1e-12;  // a sampler never returns to a point, so nothing may be reused
      stan::model::gradient(model, point, log_density, gradient);
    }
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  time_batch(2);
  constexpr int batches = 20;
  long count = 1;
  while (time_batch(count) < budget / batches / 2) {
    count *= 2;
  }
  double best = INFINITY;
  for (double spent = 0; spent < budget;) {
    const double seconds = time_batch(count);
    best = std::min(best, seconds / static_cast<double>(count));
    spent += seconds;
  }
  return best;
}

// getrusage would report the parent's peak, if that was higher before the exec.
double peak_bytes(const model_base& model, long gradients) {
  const Eigen::VectorXd point = fixed_point(model, first_accepted(model));
  double log_density = 0;
  Eigen::VectorXd gradient;
  for (long i = 0; i < gradients; ++i) {
    stan::model::gradient(model, point, log_density, gradient);
  }
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == "VmHWM:" && status >> kibibytes) {
      return kibibytes * 1024;
    }
  }
  throw std::runtime_error("/proc/self/status gives no peak memory");
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> args(argv + 1, argv + argc);
  std::ifstream file(args.at(0));
  stan::json::json_data data(file);
  const model_base& model = new_model(data, 1, &std::cerr);
  if (args.at(1) == "time") {
    std::cout << seconds_per_gradient(model, std::stod(args.at(2))) << '\n';
    return 0;
  }
  if (args.at(1) == "memory") {
    std::cout << peak_bytes(model, std::stol(args.at(2))) << '\n';
    return 0;
  }
  const int accepted = first_accepted(model);
  for (int number = 0; number < point_count; ++number) {
    print_values(model,
                 fixed_point(model, number == 0 && accepted >= point_count ? accepted : number));
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
