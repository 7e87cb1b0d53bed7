// Calls generated functions on arguments from standard input, and says how each call ended.
//
// A line has a function's number, and for each argument its count of sizes, its sizes, its count of
// numbers and its numbers, in column-major order.
#ifndef GEMEL_SIGNATURES_PROBE_HPP
#define GEMEL_SIGNATURES_PROBE_HPP

#include <stan/model/model_header.hpp>

#include <stan/math/mix.hpp>

#include <sys/resource.h>
#include <sys/time.h>

// Leaves out the entry points of CmdStan.
#define USING_R

namespace signatures {

using stan::math::var;

struct Argument {
  std::vector<int> sizes;
  std::vector<double> numbers;
};

using Arguments = std::vector<Argument>;

// The part of x whose first number is at `at`, and whose next index moves by `step`.
template <class T>
T part_of(const Argument& x, std::size_t depth = 0, std::size_t at = 0, std::size_t step = 1) {
  if constexpr (stan::is_std_vector<T>::value) {
    T array;
    for (int i = 0; i < x.sizes.at(depth); ++i) {
      array.push_back(
          part_of<typename T::value_type>(x, depth + 1, at + i * step, step * x.sizes[depth]));
    }
    return array;
  } else if constexpr (requires { T::RowsAtCompileTime; }) {
    T matrix(T::RowsAtCompileTime == 1 ? 1 : x.sizes.at(depth),
             T::ColsAtCompileTime == 1 ? 1 : x.sizes.back());
    for (Eigen::Index i = 0; i < matrix.size(); ++i) {
      matrix.data()[i] = part_of<typename T::Scalar>(x, depth, at + i * step);
    }
    return matrix;
  } else if constexpr (stan::is_complex<T>::value) {
    return T(x.numbers.at(2 * at), x.numbers.at(2 * at + 1));
  } else {
    return static_cast<T>(x.numbers.at(at));
  }
}

// Reads every element, and makes the sweep reach each.
template <class T>
var total(const T& x) {
  if constexpr (stan::is_complex<T>::value) {
    return var(x.real()) + x.imag();
  } else if constexpr (stan::is_stan_scalar<T>::value) {
    return x;
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    return std::apply([](const auto&... member) { return (total(member) + ...); }, x);
  } else {
    var sum = 0;
    for (std::size_t i = 0; i < static_cast<std::size_t>(x.size()); ++i) {
      sum += total(x.data()[i]);
    }
    return sum;
  }
}

// What a generator or a transform takes besides its arguments.
struct Extras {
  stan::rng_t rng = stan::services::util::create_rng(1, 1);
  var lp = 0;
  stan::math::accumulator<var> target;
};

using Function = var (*)(const Arguments&, Extras&);

// Streams read neither NaN nor infinity.
template <class T>
std::vector<T> read_list(std::istream& words) {
  std::size_t count = 0;
  words >> count;
  std::vector<T> list;
  for (std::string word; list.size() < count && words >> word;) {
    list.push_back(static_cast<T>(std::strtod(word.c_str(), nullptr)));
  }
  return list;
}

// A huge size must fail to allocate, and a call that takes too long is ended by SIGPROF.
inline int probe(const std::vector<Function>& functions, int seconds) {
#ifndef __SANITIZE_ADDRESS__
  const rlimit memory{rlim_t{2} << 30U, rlim_t{2} << 30U};
  setrlimit(RLIMIT_AS, &memory);
#endif
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::size_t number = 0;
    words >> number;
    Arguments arguments;
    while (!words.eof()) {
      arguments.push_back({read_list<int>(words), read_list<double>(words)});
    }
    const itimerval limit{{}, {seconds, 0}};
    setitimer(ITIMER_PROF, &limit, nullptr);
    try {
      Extras extras;
      const var result = functions.at(number)(arguments, extras);
      (result + extras.lp).grad();
      std::cout << "returns" << std::endl;
    } catch (const std::exception&) {
      std::cout << "throws" << std::endl;
    }
    stan::math::recover_memory();
  }
  return 0;
}

}  // namespace signatures

#endif
