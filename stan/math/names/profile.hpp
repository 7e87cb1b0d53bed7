// `profile` blocks: the time and tape that a block takes, in both sweeps.
#pragma once

#include <stan/math/tape/var.hpp>

#include <chrono>
#include <cstddef>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <type_traits>
#include <utility>

namespace stan::math {

class profile_info {
 public:
  double get_fwd_time() const { return forward_.count(); }
  double get_rev_time() const { return reverse_.count(); }
  std::size_t get_chain_stack_used() const { return edges_; }
  std::size_t get_nochain_stack_used() const { return variables_; }
  std::size_t get_num_rev_passes() const { return reverse_passes_; }
  std::size_t get_num_no_AD_fwd_passes() const { return plain_passes_; }

 private:
  template <class T>
  friend class profile;
  using Clock = std::chrono::steady_clock;

  std::chrono::duration<double> forward_{};
  std::chrono::duration<double> reverse_{};
  Clock::time_point reverse_start_;
  std::size_t edges_ = 0;
  std::size_t variables_ = 0;
  std::size_t reverse_passes_ = 0;
  std::size_t plain_passes_ = 0;
};

// Chains share one map, and each writes only to the entries of its own thread.
//
// The tag is part of the symbol through which CmdStan's main reaches a model's map. So an object
// built on Gemel cannot link with one built on Stan Math.
struct [[gnu::abi_tag("gemel")]] profile_map
    : std::map<std::pair<std::string, std::thread::id>, profile_info> {
  std::mutex insertion;
};

template <class T>
class profile {
  using Clock = profile_info::Clock;
  static constexpr bool taped = std::is_same_v<T, var>;

 public:
  profile(std::string name, profile_map& all) {
    {
      const std::lock_guard lock(all.insertion);
      info_ = &all[{std::move(name), std::this_thread::get_id()}];
    }
    if constexpr (taped) {
      gemel::tape.on_reverse([info = info_] {
        info->reverse_ += Clock::now() - info->reverse_start_;
        ++info->reverse_passes_;
      });
    }
    start_ = Clock::now();
  }
  profile(const profile&) = delete;
  profile& operator=(const profile&) = delete;

  ~profile() noexcept(false) {
    info_->forward_ += Clock::now() - start_;
    if constexpr (taped) {
      info_->edges_ += gemel::tape.edge_count() - edges_before_;
      info_->variables_ += gemel::tape.slot_count() - slots_before_;
      gemel::tape.on_reverse([info = info_] { info->reverse_start_ = Clock::now(); });
    } else {
      ++info_->plain_passes_;
    }
  }

 private:
  profile_info* info_;
  Clock::time_point start_;
  std::size_t edges_before_ = gemel::tape.edge_count();
  std::size_t slots_before_ = gemel::tape.slot_count();
};

}  // namespace stan::math
