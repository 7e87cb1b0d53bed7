// Packets between ranks, over MPI's C interface. An MPI call that fails ends the job, by default.
#pragma once

#include <stan/math/mpi/packet.hpp>

#define OMPI_SKIP_MPICXX 1
#define MPICH_SKIP_MPICXX 1
#include <mpi.h>

#include <algorithm>
#include <thread>

namespace gemel::mpi {

// False if the program has started MPI itself. Chains on threads take turns to call it.
inline bool start() {
  int started = 0;
  MPI_Initialized(&started);
  if (started == 0) {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  }
  return started == 0;
}

inline int this_rank() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

inline int rank_count() {
  int count = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &count);
  return count;
}

// MPI counts in int, so a packet goes in pieces. One that is not full is the last.
inline constexpr std::size_t full_piece = std::size_t{1} << 26U;
inline constexpr int packet_tag = 0x6E1;

inline void send(const Packet& packet, int rank) {
  for (std::size_t done = 0; done <= packet.bytes.size(); done += full_piece) {
    const auto count = static_cast<int>(std::min(full_piece, packet.bytes.size() - done));
    MPI_Send(packet.bytes.data() + done, count, MPI_BYTE, rank, packet_tag, MPI_COMM_WORLD);
  }
}

inline Packet receive(int rank) {
  Packet packet;
  for (int count = full_piece; count == full_piece;) {
    // A blocking call may spin, and starve a rank that shares its core.
    MPI_Status status;
    for (int arrived = 0;
         MPI_Iprobe(rank, packet_tag, MPI_COMM_WORLD, &arrived, &status), arrived == 0;) {
      std::this_thread::yield();
    }
    MPI_Get_count(&status, MPI_BYTE, &count);
    const std::size_t done = packet.bytes.size();
    packet.bytes.resize(done + count);
    MPI_Recv(packet.bytes.data() + done, count, MPI_BYTE, rank, packet_tag, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
  }
  return packet;
}

}  // namespace gemel::mpi
