// What rank 0 asks of a worker, and what it gets back. A failure is a reply like any other, so no
// rank waits for one that has thrown.
#pragma once

#include <stan/math/mpi/packet.hpp>
#include <stan/math/parallel/jobs.hpp>

#include <new>
#include <sstream>
#include <stdexcept>

namespace gemel::mpi {

struct JobData {
  std::vector<std::vector<double>> reals;
  std::vector<std::vector<int>> ints;
};

// The standard exceptions that callers tell apart. Any other arrives as std::runtime_error.
using Thrown = std::tuple<std::domain_error, std::invalid_argument, std::out_of_range,
                          std::length_error, std::logic_error, std::range_error,
                          std::overflow_error, std::underflow_error, std::bad_alloc>;
inline constexpr int no_failure = -1;
inline constexpr int other_failure = std::tuple_size_v<Thrown>;

template <int kind = 0>
int kind_of(const std::exception& failure) {
  if constexpr (kind == other_failure) {
    return kind;
  } else {
    const bool matches =
        dynamic_cast<const std::tuple_element_t<kind, Thrown>*>(&failure) != nullptr;
    return matches ? kind : kind_of<kind + 1>(failure);
  }
}

template <int kind = 0>
[[noreturn]] void throw_kind(int wanted, const std::string& what) {
  if constexpr (kind == other_failure) {
    throw std::runtime_error(what);
  } else {
    using Error = std::tuple_element_t<kind, Thrown>;
    if (kind != wanted) {
      throw_kind<kind + 1>(wanted, what);
    }
    if constexpr (std::is_constructible_v<Error, std::string>) {
      throw Error(what);
    } else {
      throw Error();
    }
  }
}

inline Packet request(const Jobs& jobs, std::size_t place, bool with_data, int threads,
                      std::streamsize digits) {
  Packet packet;
  packet.put(place);
  packet.put(with_data);
  if (with_data) {
    packet.put(jobs.reals);
    packet.put(jobs.ints);
  }
  packet.put(jobs.function);
  packet.put(jobs.shared);
  packet.put(jobs.own);
  packet.put(threads);
  packet.put(digits);
  return packet;
}

inline Packet reply(const Jobs& jobs, int threads, std::streamsize digits) {
  std::ostringstream printed;
  printed.precision(digits);
  std::vector<JobResult> results;
  int failure = no_failure;
  std::string what;
  try {
    results = jobs.run_here(threads, &printed);
  } catch (const std::exception& error) {
    failure = kind_of(error);
    what = error.what();
  } catch (...) {
    failure = other_failure;
    what = "map_rect: a job threw something that is not a std::exception";
  }
  Packet packet;
  packet.put(printed.str());
  packet.put(failure);
  packet.put(what);
  packet.put(results);
  return packet;
}

// Answers a request. The worker keeps data in `store`, at the places that rank 0 names.
inline Packet serve(Packet& asked, std::vector<JobData>& store) {
  const auto place = asked.take<std::size_t>();
  store.resize(std::max(store.size(), place + 1));
  JobData& data = store[place];
  if (asked.take<bool>()) {
    data = {asked.take<decltype(data.reals)>(), asked.take<decltype(data.ints)>()};
  }
  const auto function = asked.take<std::size_t>();
  const auto shared = asked.take<Eigen::VectorXd>();
  const auto own = asked.take<std::vector<Eigen::VectorXd>>();
  const auto threads = asked.take<int>();
  return reply({function, shared, own, data.reals, data.ints}, threads,
               asked.take<std::streamsize>());
}

inline std::vector<JobResult> read_reply(Packet& packet, std::ostream* messages) {
  const auto printed = packet.take<std::string>();
  if (messages != nullptr) {
    *messages << printed;
  }
  const auto failure = packet.take<int>();
  const auto what = packet.take<std::string>();
  if (failure != no_failure) {
    throw_kind(failure, what);
  }
  return packet.take<std::vector<JobResult>>();
}

}  // namespace gemel::mpi
