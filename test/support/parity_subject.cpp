#include <test/support/parity_subject.hpp>

#include <test/support/parity_record.hpp>
#include <test/support/table.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace gemel::test {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

// Not a multiple of any pack's width or work group's size.
constexpr std::size_t long_length = 11;

// Absolute, for a number that is 0 or whose conditioning no table gives.
constexpr double zero_slack = 1e-12;

// A table that skips a number holds it to be undefined, or out of range.
double slack_of(const std::optional<Expected>& expected) {
  return expected ? expected->slack : unbounded;
}

Numbers flattened(const Answer& answer) {
  Numbers numbers{answer.values, {}};
  for (const auto& partials : answer.gradient) {
    numbers.gradient.insert(numbers.gradient.end(), partials.begin(), partials.end());
  }
  return numbers;
}

class Twins {
 public:
  Twins(const Subject& subject, const Variant& host, const Variant& device)
      : subject_(subject), host_(host), device_(device) {}

  void compare_row(const Row& row, std::size_t length) const {
    ParityCase parity = describe(row.args, length, "");
    if (row.rejects.empty()) {
      std::vector<double> partials;
      for (const auto& partial : row.gradient) {
        partials.push_back(slack_of(partial) + (partial && partial->value == 0 ? zero_slack : 0));
      }
      parity.slack = slack(length, slack_of(row.value), partials);
    }
    compare(parity, columns(row.args, length));
  }

  // Puts `edge` in one argument of an ordinary point: alone, and then among ordinary elements.
  void compare_edge(const Row& ordinary, std::size_t i, double edge) const {
    std::vector<double> args = ordinary.args;
    args[i] = edge;
    ParityCase alone = describe(args, 1, "");
    alone.slack = slack(1, zero_slack, {});
    compare(alone, columns(args, 1));

    if (device_.is_vector(i)) {
      ParityCase among = describe(args, long_length, ", of which 9 are ordinary");
      among.slack = slack(long_length, zero_slack, {});
      Columns mixed = columns(ordinary.args, long_length);
      mixed[i][6] = mixed[i][9] = edge;
      compare(among, mixed);
    }
  }

  void compare_sizes(const Row& ordinary) const {
    ParityCase empty = describe(ordinary.args, 0, "");
    empty.empty = true;
    compare(empty, columns(ordinary.args, 0));
    compare_row(ordinary, 1);

    if (subject_.arity > 1 && device_.is_vector(0) && device_.is_vector(1)) {
      Columns uneven = columns(ordinary.args, 2);
      uneven[0].pop_back();
      const auto refusal = [&](const Variant& variant) { return flattened(variant.call(uneven)); };
      expect_parity(
          describe(ordinary.args, 2, ", but 1 in the first"), [&] { return refusal(host_); },
          [&] { return refusal(device_); });
    }
  }

 private:
  Columns columns(const std::vector<double>& args, std::size_t length) const {
    Columns all;
    for (std::size_t i = 0; i < args.size(); ++i) {
      all.emplace_back(device_.is_vector(i) ? length : 1, args[i]);
    }
    return all;
  }

  // Vectors are in brackets. Each side may be off by the tables' tolerance, in either direction.
  ParityCase describe(const std::vector<double>& args, std::size_t length,
                      const std::string& remark) const {
    // A count takes few values, so the plot runs along the first real argument.
    const std::size_t along = subject_.reals != 0 ? std::countr_zero(subject_.reals) : 0;
    ParityCase parity{.name = function_in(subject_.name),
                      .label = "(",
                      .x = args[along],
                      .axis = "argument " + std::to_string(along + 1)};
    for (std::size_t i = 0; i < args.size(); ++i) {
      const std::string text = shortest_text(args[i]);
      parity.label += (i > 0 ? ", " : "") + (device_.is_vector(i) ? "[" + text + "]" : text);
    }
    parity.label += "), length " + std::to_string(length) + remark;
    parity.tolerance *= 2;
    parity.gradient_tolerance *= 2;
    return parity;
  }

  // From the slack of one element's value and partials, laid out as `flattened` lays out numbers.
  Numbers slack(std::size_t length, double value, const std::vector<double>& partials) const {
    const auto times = static_cast<double>(length);
    Numbers all;
    all.values = subject_.kind == Kind::function ? std::vector<double>(length, 2 * value)
                                                 : std::vector<double>{2 * value * times};
    for (std::size_t i = 0, real = 0; i < subject_.arity; real += (subject_.reals >> i++) & 1U) {
      if (device_.is_active(i)) {
        const double each = 2 * (partials.empty() ? zero_slack : partials.at(real));
        all.gradient.insert(all.gradient.end(), device_.is_vector(i) ? length : 1,
                            device_.is_vector(i) ? each : each * times);
      }
    }
    return all;
  }

  void compare(const ParityCase& parity, const Columns& args) const {
    expect_parity(
        parity, [&] { return flattened(host_.call(args)); },
        [&] { return flattened(device_.call(args)); });
  }

  const Subject& subject_;
  const Variant& host_;
  const Variant& device_;
};

}  // namespace

void check_parity(const Subject& subject, const Variant& device) {
  const auto host = std::ranges::find_if(subject.variants, [&](const Variant& variant) {
    return variant.mode == Mode::reverse && variant.vectors == device.vectors &&
           variant.active == device.active;
  });
  ASSERT_NE(host, subject.variants.end()) << "no CPU twin of " << device.describe(subject.arity);
  const Twins twins(subject, *host, device);

  const std::vector<Row>& rows = rows_for(subject.name);
  for (const Row& row : rows) {
    ASSERT_EQ(row.args.size(), subject.arity) << row.where;
    twins.compare_row(row, subject.kind == Kind::cdf ? 1 : long_length);
  }

  const auto ordinary = std::ranges::find_if(rows, [](const Row& r) { return r.rejects.empty(); });
  ASSERT_NE(ordinary, rows.end()) << "no table has a valid row for " << subject.name;
  twins.compare_sizes(*ordinary);
  for (std::size_t i = 0; i < subject.arity; ++i) {
    for (const double edge : {0.0, 1.0, -1.0, unbounded, -unbounded, std::nan("")}) {
      if (std::isfinite(edge) || ((subject.reals >> i) & 1U) != 0) {
        twins.compare_edge(*ordinary, i, edge);
      }
    }
  }
}

}  // namespace gemel::test
