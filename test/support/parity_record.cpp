#include <test/support/parity_record.hpp>

#ifdef STAN_OPENCL
#include <stan/math/opencl/deferrals.hpp>
#include <stan/math/opencl/opencl_context.hpp>
#endif

#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <utility>
#include <vector>

namespace gemel::test {
namespace {

// Every value is a string, since JSON has no NaN or infinity.
using Fields = std::vector<std::pair<std::string, std::string>>;

std::string json_line(const Fields& fields) {
  std::string line;
  for (const auto& [key, value] : fields) {
    line.append(line.empty() ? "{\"" : ", \"").append(key).append("\": \"");
    for (const char c : value) {
      line += c == '"' || c == '\\' ? "\\" : "";
      line += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    line += '"';
  }
  return line + "}\n";
}

Fields device_fields() {
  Fields fields{{"record", "device"}};
#ifdef STAN_OPENCL
  for (const cl::Device& device : opencl::Context::device()) {
    fields.emplace_back("device", device.getInfo<CL_DEVICE_NAME>());
    fields.emplace_back("version", device.getInfo<CL_DEVICE_VERSION>());
    fields.emplace_back("driver", device.getInfo<CL_DRIVER_VERSION>());
    fields.emplace_back("platform", opencl::Context::platform().at(0).getInfo<CL_PLATFORM_NAME>());
  }
#endif
  return fields;
}

#ifdef STAN_OPENCL
// Before any call, since each driver asks only once.
[[maybe_unused]] const bool are_deferrals_lifted = [] {
  if (std::getenv("GEMEL_PARITY_UNDEFER") != nullptr) {
    opencl::deferrals().clear();
  }
  return true;
}();
#endif

}  // namespace

bool is_any_pair_deferred() {
#ifdef STAN_OPENCL
  return !opencl::deferrals().empty();
#else
  return false;
#endif
}

std::string shortest_text(double x) {
  std::array<char, 32> text{};
  return std::isnan(x)
             ? "nan"
             : std::string(text.data(), std::to_chars(text.data(), text.data() + 32, x).ptr);
}

bool is_parity_wanted(const std::string& name) {
  const char* only = std::getenv("GEMEL_PARITY_ONLY");
  return only == nullptr || (" " + std::string(only) + " ").contains(" " + name + " ");
}

void write_parity_record(const ParityCase& parity, const std::string& outcome, std::size_t launches,
                         const Difference& worst) {
  const char* path = std::getenv("GEMEL_PARITY_RECORDS");
  if (path == nullptr) {
    return;
  }
  static std::ofstream file = [&] {
    std::ofstream opened;
    opened.exceptions(std::ios::failbit | std::ios::badbit);
    opened.open(path, std::ios::app);
    opened << json_line(device_fields());
    return opened;
  }();
  file << json_line({{"record", "case"},
                     {"name", parity.name},
                     {"label", parity.label},
                     {"x", shortest_text(parity.x)},
                     {"axis", parity.axis},
                     {"outcome", outcome},
                     {"launches", std::to_string(launches)},
                     {"part", worst.part},
                     {"host", worst.host},
                     {"device", worst.device},
                     {"share", shortest_text(worst.share)},
                     {"error", shortest_text(worst.error)},
                     {"allowed", shortest_text(worst.allowed)}})
       << std::flush;
}

}  // namespace gemel::test
