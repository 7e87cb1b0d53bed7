// Built programs on disk, one file each. The cache only saves time: whatever goes wrong with it,
// the program is built from its source.
#pragma once

#include <stan/math/opencl/opencl_context.hpp>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

namespace gemel::opencl::detail {

// Empty if there is to be no cache.
inline std::filesystem::path cache_folder() {
  if (const char* chosen = std::getenv("GEMEL_OPENCL_CACHE")) {
    return chosen;
  }
  for (const auto& [variable, below] :
       {std::pair{"XDG_CACHE_HOME", "gemel/kernels"}, std::pair{"HOME", ".cache/gemel/kernels"}}) {
    if (const char* root = std::getenv(variable); root != nullptr && root[0] == '/') {
      return std::filesystem::path(root) / below;
    }
  }
  return {};
}

// A file is the whole key, the binary's hash on a line, and the binary.
class CacheEntry {
 public:
  CacheEntry(const cl::Device& device, const std::string& options, const std::string& source) {
    const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
    key_ = platform.getInfo<CL_PLATFORM_VERSION>() + '\n' + device.getInfo<CL_DEVICE_NAME>() +
           '\n' + device.getInfo<CL_DEVICE_VERSION>() + '\n' + device.getInfo<CL_DRIVER_VERSION>() +
           '\n' + options + '\n' + source + '\0';
  }

  bool is_enabled() const { return !folder_.empty(); }

  std::optional<cl::Program::Binaries> load() const {
    std::ostringstream contents;
    contents << std::ifstream(folder_ / hash_of(key_), std::ios::binary).rdbuf();
    const std::string_view all = contents.view();
    const std::size_t line_end = all.find('\n', key_.size());
    const std::string_view binary = all.substr(line_end + 1);
    if (line_end == std::string_view::npos || all.substr(0, line_end) != key_ + hash_of(binary)) {
      return std::nullopt;
    }
    return cl::Program::Binaries{{binary.begin(), binary.end()}};
  }

  // Renaming a finished file means that no other process sees part of one.
  void store(const std::vector<unsigned char>& bytes) const {
    namespace fs = std::filesystem;
    const std::string_view binary(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    std::error_code failure;
    if (fs::create_directories(folder_, failure)) {
      fs::permissions(folder_, fs::perms::owner_all, failure);
    }
    const fs::path draft = folder_ / (hash_of(key_) + "." + std::to_string(std::random_device()()));
    std::ofstream file(draft, std::ios::binary);
    file << key_ << hash_of(binary) << '\n' << binary;
    file.close();
    if (file) {
      fs::rename(draft, folder_ / hash_of(key_), failure);
    }
    fs::remove(draft, failure);
  }

 private:
  static std::string hash_of(std::string_view text) {
    return std::to_string(std::hash<std::string_view>()(text));
  }

  std::filesystem::path folder_ = cache_folder();
  std::string key_;
};

// Throws cl::BuildError, which has the log, if the source does not build.
inline cl::Program built_program(const cl::Context& context, const cl::Device& device,
                                 const std::string& source) {
  const std::string options = "-cl-std=CL1.2 -w";
  const CacheEntry entry(device, options, source);
  const auto built = [&](const cl::Program& program) {
    program.build(options.c_str());
    return program;
  };
  if (const auto binary = entry.is_enabled() ? entry.load() : std::nullopt) {
    try {
      return built(cl::Program(context, {device}, *binary));
    } catch (const cl::Error&) {  // NOLINT(bugprone-empty-catch): the entry is replaced below
    }
  }
  cl::Program program = built(cl::Program(context, source));
  if (entry.is_enabled()) {
    entry.store(program.getInfo<CL_PROGRAM_BINARIES>().front());
  }
  return program;
}

}  // namespace gemel::opencl::detail
