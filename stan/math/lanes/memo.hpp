// Remembers a costly function's latest values.
//
// A scalar loop in a model takes the log of the same scale, or the log gamma of the same count,
// at every step. The compiler cannot move such a call out of the loop, because the tape's stores
// might change its argument.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace gemel::host {

// f(x), to the bit. Being const lets the compiler drop an unused call.
template <auto f>
[[gnu::const, gnu::noinline]] double remembered(double x) noexcept {
  // Both are stored inverted, so that an empty entry maps a NaN to itself.
  struct Entry {
    std::uint64_t argument;
    std::uint64_t value;
  };
  constexpr unsigned index_bits = 9;
  static constinit thread_local std::array<Entry, 1U << index_bits> entries{};

  // Knuth's multiplicative hash. Folding first lets the high bits, where counts differ, mix too.
  const auto argument = ~std::bit_cast<std::uint64_t>(x);
  const auto hash = static_cast<std::uint32_t>(argument ^ (argument >> 37U)) * 0x9E3779B1U;
  Entry& entry = entries[hash >> (32 - index_bits)];
  if (entry.argument == argument) {
    return std::bit_cast<double>(~entry.value);
  }
  const double value = f(x);
  entry = {argument, ~std::bit_cast<std::uint64_t>(value)};
  return value;
}

}  // namespace gemel::host
