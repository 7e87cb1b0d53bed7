// map_rect across the ranks that mpirun starts. Rank 0 runs the program, and the others wait for
// its jobs.
#pragma once

#include <stan/math/parallel/jobs.hpp>

namespace stan::math {

// A program has one. It starts MPI, unless the program has, and then ends it too.
class mpi_cluster {
 public:
  GEMEL_API mpi_cluster();
  mpi_cluster(const mpi_cluster&) = delete;
  mpi_cluster& operator=(const mpi_cluster&) = delete;
  GEMEL_API ~mpi_cluster();

  // Every rank must call this. It returns at once on rank 0, and on the others when rank 0 calls
  // stop_listen or ends.
  GEMEL_API void listen();
  GEMEL_API void stop_listen();

  int rank_ = 0;

 private:
  bool started_mpi_ = false;
};

}  // namespace stan::math

namespace gemel::mpi {

// Whether other ranks are listening to this one.
GEMEL_API bool has_workers();

// Gives each rank a range of the jobs. They run here if another call has the workers.
GEMEL_API std::vector<JobResult> distribute(const Jobs& jobs, int threads, std::ostream* messages);

// How many times this rank has sent jobs' data to the others.
GEMEL_API std::size_t data_transfers();

}  // namespace gemel::mpi

#ifndef GEMEL_COMPILED
#include <stan/math/mpi/cluster.cpp>
#endif
