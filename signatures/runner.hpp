// Runs the calls of a generated program, on whichever math library builds it.
//
// Standard input has a line for each variable: its name, then its numbers. For each call, standard
// output gets lines of the form "FIELD CALL TEXT": what the call printed with data, what it printed
// with parameters, and the log density that it added followed by its gradient.
#ifndef GEMEL_SIGNATURES_RUNNER_HPP
#define GEMEL_SIGNATURES_RUNNER_HPP

#include <stan/model/model_header.hpp>

#include <stan/math/mix.hpp>

#include <algorithm>
#include <iterator>
#include <map>

// Leaves out the entry points of CmdStan.
#define USING_R

namespace signatures {

// Stands in for model_base_crtp, whose virtual functions would compile each call 16 times.
class Base {
 public:
  explicit Base(std::size_t count) : num_params_r__(count) {}
  virtual ~Base() = default;
  virtual std::string model_name() const = 0;
  virtual void constrained_param_names(std::vector<std::string>&, bool, bool) const = 0;
  virtual void unconstrained_param_names(std::vector<std::string>&, bool, bool) const = 0;
  virtual void transform_inits(const stan::io::var_context&, Eigen::VectorXd&,
                               std::ostream*) const = 0;

 protected:
  std::size_t num_params_r__;  // NOLINT(bugprone-reserved-identifier): stanc's name
};

class Values : public stan::io::var_context {
  using Name = const std::string&;
  using Sizes = std::vector<std::size_t>;

 public:
  explicit Values(std::istream& in) {
    for (std::string line, name; std::getline(in, line);) {
      std::istringstream words(line);
      words >> name;
      numbers_[name].assign(std::istream_iterator<double>(words), {});
    }
  }

  std::vector<double> vals_r(Name name) const override { return numbers_.at(name); }
  std::vector<int> vals_i(Name name) const override {
    return {numbers_.at(name).begin(), numbers_.at(name).end()};
  }
  std::vector<std::complex<double>> vals_c(Name name) const override {
    const std::vector<double>& parts = numbers_.at(name);
    std::vector<std::complex<double>> z;
    for (std::size_t i = 0; i < parts.size(); i += 2) {
      z.emplace_back(parts[i], parts[i + 1]);
    }
    return z;
  }

  bool contains_r(Name name) const override { return numbers_.count(name) != 0; }
  bool contains_i(Name name) const override { return contains_r(name); }
  Sizes dims_r(Name) const override { return {}; }
  Sizes dims_i(Name) const override { return {}; }
  void names_r(std::vector<std::string>&) const override {}
  void names_i(std::vector<std::string>&) const override {}
  void validate_dims(Name, Name, Name, const Sizes&) const override {}

 private:
  std::map<std::string, std::vector<double>> numbers_;
};

// Reports what `write` writes, or else what it throws.
template <class F>
void report(const char* field, int call, const F& write) {
  std::ostringstream out;
  out.precision(17);
  std::string text;
  try {
    write(out);
    text = out.str();
  } catch (const std::exception& error) {
    text = std::string("throws ") + error.what();
  }
  std::replace(text.begin(), text.end(), '\n', ' ');
  std::cout << field << ' ' << call << ' ' << text << std::endl;
}

template <class Model>
int run(const std::vector<std::string>& calls) {
  using Parameters = Eigen::Matrix<stan::math::var, Eigen::Dynamic, 1>;
  Values values(std::cin);
  const Model model(values);
  Eigen::VectorXd point;
  model.transform_inits(values, point, nullptr);
  std::vector<std::string> names;
  model.unconstrained_param_names(names, false, false);
  // With no call, the log density is the Jacobian of the constrained parameters.
  Parameters idle = point.cast<stan::math::var>();
  const double idle_density = model.template log_prob<true, true>(idle, nullptr).val();
  for (const std::string& number : calls) {
    const int call = std::stoi(number);
    point[0] = call;
    report("data", call, [&](std::ostream& out) {
      auto rng = stan::services::util::create_rng(1, 1);
      Eigen::VectorXd draw;
      model.write_array(rng, point, draw, true, true, &out);
    });
    std::vector<double> gradient;
    report("value", call, [&](std::ostream& out) {
      Parameters x = point.cast<stan::math::var>();
      stan::math::var density = model.template log_prob<true, true>(x, &out);
      density.grad();
      gradient.push_back(density.val() - idle_density);
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i].rfind('p' + number + '_', 0) == 0) {
          gradient.push_back(x[i].adj());
        }
      }
    });
    stan::math::recover_memory();
    report("gradient", call, [&](std::ostream& out) {
      std::copy(gradient.begin(), gradient.end(), std::ostream_iterator<double>(out, " "));
    });
  }
  return 0;
}

}  // namespace signatures

#endif
