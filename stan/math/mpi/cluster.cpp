#ifndef GEMEL_MPI_CLUSTER_CPP
#define GEMEL_MPI_CLUSTER_CPP
#include <stan/math/mpi/cluster.hpp>

#include <stan/math/mpi/transport.hpp>
#include <stan/math/mpi/work.hpp>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <list>
#include <memory>

namespace gemel::mpi {
namespace detail {

// One call site can pass other data each time, so data is known by its contents.
struct SentData : JobData {
  std::size_t place;  // in each worker's store

  bool is(const Jobs& jobs) const {
    const auto same_bits = [](const auto& a, const auto& b) {
      return a.size() == b.size() &&
             (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(a[0])) == 0);
    };
    return std::ranges::equal(reals, jobs.reals, same_bits) &&
           std::ranges::equal(ints, jobs.ints, same_bits);
  }
};

struct Root {
  static constexpr std::size_t kept_data = 16;

  const int ranks = rank_count();
  std::atomic_flag busy;
  std::list<SentData> sent;  // the latest used first
  std::size_t transfers = 0;

  std::vector<JobResult> run(const Jobs& jobs, int threads, std::ostream* messages) {
    const auto share = [&](std::size_t rank) {
      const std::size_t first = rank * jobs.own.size() / ranks;
      return jobs.range(first, (rank + 1) * jobs.own.size() / ranks - first);
    };
    const auto known = std::ranges::find_if(sent, [&](const auto& data) { return data.is(jobs); });
    const bool is_new = known == sent.end();
    const std::size_t place = !is_new                   ? known->place
                              : sent.size() < kept_data ? sent.size()
                                                        : sent.back().place;
    const std::streamsize digits = messages != nullptr ? messages->precision() : 6;
    // All that can fail comes before the first send, or after the last reply.
    std::vector<Packet> packets(ranks);
    for (int rank = 1; rank < ranks; ++rank) {
      packets[rank] = request(share(rank), place, is_new, threads, digits);
    }
    if (is_new) {
      sent.push_front(
          {{{jobs.reals.begin(), jobs.reals.end()}, {jobs.ints.begin(), jobs.ints.end()}}, place});
      sent.resize(std::min(sent.size(), kept_data));
      ++transfers;
    } else {
      sent.splice(sent.begin(), sent, known);
    }

    [&]() noexcept {
      for (int rank = 1; rank < ranks; ++rank) {
        send(packets[rank], rank);
      }
      packets[0] = reply(share(0), threads, digits);
      for (int rank = 1; rank < ranks; ++rank) {
        packets[rank] = receive(rank);
      }
    }();

    std::vector<JobResult> results;
    for (Packet& packet : packets) {
      std::ranges::move(read_reply(packet, messages), std::back_inserter(results));
    }
    return results;
  }
};

inline constinit std::atomic<Root*> root = nullptr;

}  // namespace detail

GEMEL_API bool has_workers() { return detail::root != nullptr; }

GEMEL_API std::size_t data_transfers() {
  return has_workers() ? detail::root.load()->transfers : 0;
}

GEMEL_API std::vector<JobResult> distribute(const Jobs& jobs, int threads, std::ostream* messages) {
  detail::Root* const root = detail::root;
  if (root == nullptr || root->busy.test_and_set()) {
    return jobs.run_here(threads, messages);
  }
  const auto release = [](detail::Root* held) { held->busy.clear(); };
  const std::unique_ptr<detail::Root, decltype(release)> hold(root);
  return root->run(jobs, threads, messages);
}

}  // namespace gemel::mpi

namespace stan::math {

GEMEL_API mpi_cluster::mpi_cluster() : started_mpi_(gemel::mpi::start()) {
  rank_ = gemel::mpi::this_rank();
}

GEMEL_API mpi_cluster::~mpi_cluster() {
  stop_listen();
  if (started_mpi_) {
    MPI_Finalize();
  }
}

GEMEL_API void mpi_cluster::listen() {
  using namespace gemel::mpi;
  if (rank_ != 0) {
    std::vector<JobData> store;
    for (gemel::Packet asked = receive(0); !asked.bytes.empty(); asked = receive(0)) {
      send(serve(asked, store), 0);
    }
  } else if (rank_count() > 1 && !has_workers()) {
    gemel::mpi::detail::root = new gemel::mpi::detail::Root;
  }
}

GEMEL_API void mpi_cluster::stop_listen() {
  const std::unique_ptr<gemel::mpi::detail::Root> root(gemel::mpi::detail::root.exchange(nullptr));
  for (int rank = 1; root != nullptr && rank < root->ranks; ++rank) {
    gemel::mpi::send({}, rank);
  }
}

}  // namespace stan::math
#endif
