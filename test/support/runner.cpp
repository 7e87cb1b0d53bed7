// Takes each row of a function's table through each variant, and adds the edge cases.
#include <test/support/parity_record.hpp>
#include <test/support/parity_subject.hpp>
#include <test/support/subject.hpp>
#include <test/support/table.hpp>

#ifdef STAN_OPENCL
#include <stan/math/opencl/opencl_context.hpp>
#endif

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iomanip>
#include <limits>
#include <regex>

namespace gemel::test {
namespace {

// One kind of number that a call gives, and its worst error in the test that is running.
struct Quantity {
  const char* name;
  double tolerance;
  double worst = -1;  // while none was compared
};

Quantity value_errors{"value", 1e-10};
Quantity partial_errors{"gradient", 1e-8};
Quantity second_errors{"hessian", 1e-6};
Quantity variant_errors{
    "", value_errors.tolerance};  // against another variant, and not against a table

constexpr double zero_tolerance = 1e-12;  // absolute, for a derivative that is exactly 0
constexpr double inf = std::numeric_limits<double>::infinity();

// Not a multiple of any pack's width.
constexpr std::size_t vector_length = 11;

// Shows at most a few failures, so that one fault does not bury the others.
void expect(const std::string& context, double got, const std::optional<Expected>& want,
            Quantity& quantity, double times = 1) {
  if (!want) {
    return;
  }
  const double target = want->value * times;
  const double allowed = target == 0 && quantity.tolerance != value_errors.tolerance
                             ? zero_tolerance + want->slack * times
                             : quantity.tolerance * std::abs(target) + want->slack * times;
  const bool same = got == target || (std::isnan(got) && std::isnan(target));
  const bool close = same || (std::isfinite(target) && std::abs(got - target) <= allowed);
  // The share of the allowance that was used. With no slack, this is the relative error.
  const double error = same ? 0 : quantity.tolerance * (std::abs(got - target) / allowed);
  quantity.worst = std::max(quantity.worst, std::isnan(error) ? inf : error);
  constexpr int most_shown = 4;
  if (!close &&
      testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count() <
          most_shown) {
    ADD_FAILURE() << context << std::setprecision(17) << "\n  got " << got << ", want " << target
                  << std::setprecision(2) << " (relative error " << std::abs(got / target - 1)
                  << ")";
  }
}

Columns repeated(const std::vector<double>& args, std::size_t length) {
  Columns columns;
  for (const double x : args) {
    columns.emplace_back(length, x);
  }
  return columns;
}

// The row's entry for argument i, from a list with one entry for each real argument.
std::size_t real_index(const Subject& subject, std::size_t i) {
  return __builtin_popcount(subject.reals & ((1U << i) - 1));
}

std::optional<Expected> entry(const std::vector<std::optional<Expected>>& list, std::size_t k) {
  return list.empty() ? std::nullopt : list.at(k);
}

void check_hessian(const Subject& subject, const Row& row, const Answer& answer,
                   const std::string& context) {
  for (std::size_t i = 0; i < answer.hessian.size(); ++i) {
    for (std::size_t j = 0; j < answer.hessian[i].size(); ++j) {
      if (!answer.hessian[j].empty()) {
        const std::size_t high = real_index(subject, std::max(i, j));
        const std::size_t low = real_index(subject, std::min(i, j));
        expect(context + ", second derivative " + std::to_string(i) + " " + std::to_string(j),
               answer.hessian[i][j], entry(row.hessian, high * (high + 1) / 2 + low),
               second_errors);
      }
    }
  }
}

void check_row(const Subject& subject, const Variant& variant, const Row& row) {
  ASSERT_EQ(row.args.size(), subject.arity) << row.where;
  const std::size_t length = variant.vectors == 0 || subject.kind == Kind::cdf ? 1 : vector_length;
  const auto times = static_cast<double>(length);
  const Answer answer = variant.run(repeated(row.args, length));
  const std::string context = row.where + "\n  " + variant.describe(subject.arity);
  if (!row.rejects.empty()) {
    EXPECT_TRUE(answer.error.starts_with("domain_error: " + function_in(subject.name) + ": ") &&
                answer.error.contains(row.rejects))
        << context << "\n  got '" << answer.error << "'";
    return;
  }
  ASSERT_EQ(answer.error, "") << context;
  const bool is_map = subject.kind == Kind::function;
  ASSERT_EQ(answer.values.size(), is_map ? length : 1) << context;
  if (variant.mode != Mode::propto) {
    for (const double value : answer.values) {
      expect(context + ", value", value, row.value, value_errors, is_map ? 1 : times);
    }
  } else if (variant.active == 0) {
    EXPECT_EQ(answer.values[0], 0) << context;
  }
  for (std::size_t i = 0; i < subject.arity; ++i) {
    for (const double partial : answer.gradient[i]) {
      expect(context + ", partial " + std::to_string(i), partial,
             entry(row.gradient, real_index(subject, i)), partial_errors,
             variant.is_vector(i) ? 1 : times);
    }
  }
  check_hessian(subject, row, answer, context);
}

// The rows with a finite log, in one call.
void check_total(const Subject& subject, const Variant& variant,
                 const std::vector<const Row*>& rows) {
  Columns columns(subject.arity);
  double total = 0;
  double allowed = 0;
  for (const Row* row : rows) {
    // A huge term would hide the others.
    if (row->value && std::abs(row->value->value) < 1e6) {
      total += row->value->value;
      allowed += value_errors.tolerance * std::abs(row->value->value) + row->value->slack;
      for (std::size_t i = 0; i < subject.arity; ++i) {
        columns[i].push_back(row->args.at(i));
      }
    }
  }
  EXPECT_NEAR(variant.run(columns).values.at(0), total, allowed)
      << "the sum of the rows, " << variant.describe(subject.arity);
}

// All the valid rows in one call, so that the elements of a pack or work group part ways.
void check_rows_together(const Subject& subject, const Variant& variant) {
  std::vector<const Row*> rows;
  Columns columns(subject.arity);
  for (const Row& row : rows_for(subject.name)) {
    if (row.rejects.empty()) {
      rows.push_back(&row);
      for (std::size_t i = 0; i < subject.arity; ++i) {
        columns[i].push_back(row.args.at(i));
      }
    }
  }
  const Answer answer = variant.run(columns);
  ASSERT_EQ(answer.error, "") << "all rows together";
  if (subject.kind != Kind::function && subject.kind != Kind::cdf && variant.mode != Mode::propto) {
    check_total(subject, variant, rows);
  }
  for (std::size_t r = 0; r < rows.size(); ++r) {
    const std::string context =
        rows[r]->where + "\n  among all rows, " + variant.describe(subject.arity);
    if (subject.kind == Kind::function) {
      expect(context + ", value", answer.values.at(r), rows[r]->value, value_errors);
    }
    for (std::size_t i = 0; i < subject.arity; ++i) {
      if (variant.is_active(i)) {
        expect(context + ", partial " + std::to_string(i), answer.gradient[i].at(r),
               entry(rows[r]->gradient, real_index(subject, i)), partial_errors);
      }
    }
  }
}

void check_sizes(const Subject& subject, const Variant& variant, const Row& row) {
  Columns columns = repeated(row.args, 2);
  if (__builtin_popcount(variant.vectors) > 1) {
    columns[__builtin_ctz(variant.vectors)].pop_back();
    EXPECT_TRUE(
        variant.run(columns).error.starts_with("invalid_argument: " + function_in(subject.name)))
        << variant.describe(subject.arity);
  }
  for (std::size_t i = 0; i < subject.arity; ++i) {
    columns[i].resize(variant.is_vector(i) ? 0 : 1);
  }
  const std::vector<double> nothing =
      subject.kind == Kind::function ? std::vector<double>{}
                                     : std::vector<double>{subject.kind == Kind::cdf ? 1.0 : 0.0};
  EXPECT_EQ(variant.run(columns).values, nothing) << "empty, " << variant.describe(subject.arity);
}

// With NaN or an infinity in one element, a variant must do what the plain scalar call does: the
// same value, or the same words with that element's index.
void check_special(const Subject& subject, const Variant& variant, const Row& row, std::size_t i,
                   double special) {
  const std::string context = variant.describe(subject.arity) + ", argument " + std::to_string(i) +
                              " = " + std::to_string(special) + " in\n" + row.where;
  Columns columns = repeated(row.args, 1);
  columns[i][0] = special;
  const Answer scalar = subject.variants.front().run(columns);
  const Answer same = variant.run(columns);
  static const std::regex index(R"(\[1\])");
  if (subject.kind != Kind::function && std::isnan(special)) {
    EXPECT_TRUE(scalar.error.starts_with("domain_error")) << context;
  }
  EXPECT_EQ(variant.vectors == 0 ? same.error : std::regex_replace(same.error, index, ""),
            scalar.error)
      << context;
  if (same.error.empty() && scalar.error.empty()) {
    expect(context, same.values.at(0), Expected{scalar.values.at(0)}, variant_errors);
  } else if (variant.is_vector(i) && same.error.contains("[1]")) {
    columns = repeated(row.args, vector_length);
    columns[i][6] = columns[i][9] = special;
    EXPECT_EQ(variant.run(columns).error, std::regex_replace(same.error, index, "[7]")) << context;
  }
}

void check_variant(const Subject& subject, const Variant& variant) {
  const Row* ordinary = nullptr;
  for (const Row& row : rows_for(subject.name)) {
    check_row(subject, variant, row);
    ordinary = ordinary == nullptr && row.rejects.empty() ? &row : ordinary;
  }
  ASSERT_NE(ordinary, nullptr) << "no table has a valid row for " << subject.name;
  if (variant.vectors == (1U << subject.arity) - 1 && subject.kind != Kind::cdf) {
    check_rows_together(subject, variant);
  }
  if (variant.vectors != 0) {
    check_sizes(subject, variant, *ordinary);
  }
  for (std::size_t i = 0; i < subject.arity; ++i) {
    if (((subject.reals >> i) & 1U) != 0 && variant.mode != Mode::propto) {
      for (const double special : {std::nan(""), inf, -inf}) {
        check_special(subject, variant, *ordinary, i, special);
      }
    }
  }
}

const char* lane_of(const Variant& variant) {
  switch (variant.mode) {
    case Mode::device:
      return "Kernel";
    case Mode::forward:
    case Mode::second_order:
      return "Dual";
    default:
      return variant.vectors == 0 ? "Double" : "Pack";
  }
}

class LaneTest : public testing::Test {
 public:
  LaneTest(Subject subject, std::string lane)
      : subject_(std::move(subject)), lane_(std::move(lane)) {}

  void TestBody() override {
    const std::array measured{&value_errors, &partial_errors, &second_errors};
    for (Quantity* quantity : measured) {
      quantity->worst = -1;
    }
    for (const Variant& variant : subject_.variants) {
      if (lane_of(variant) == lane_) {
        check_variant(subject_, variant);
      } else if (variant.mode == Mode::device && lane_ == "Parity") {
        check_parity(subject_, variant);
      }
    }
    // tools/accuracy.py reads these from the suite's report.
    for (const Quantity* quantity : measured) {
      if (quantity->worst >= 0) {
        RecordProperty(quantity->name, shortest_text(quantity->worst));
      }
    }
    const std::vector<Row>& rows = rows_for(subject_.name);
    RecordProperty("points", std::ranges::count(rows, std::string(), &Row::rejects));
#ifdef STAN_OPENCL
    if (lane_ == "Kernel") {
      for (const cl::Device& device : opencl::Context::device()) {
        RecordProperty("device", device.getInfo<CL_DEVICE_NAME>());
      }
    }
#endif
  }

 private:
  Subject subject_;
  std::string lane_;
};

}  // namespace

bool register_subject(const Subject& subject) {
  std::set<std::string> lanes;
  for (const Variant& variant : subject.variants) {
    lanes.insert(lane_of(variant));
  }
  if (lanes.contains("Kernel")) {
    lanes.insert("Parity");
  }
  for (const std::string& lane : lanes) {
    testing::RegisterTest(subject.name.c_str(), lane.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                          [subject, lane] { return new LaneTest(subject, lane); });
  }
  return true;
}

}  // namespace gemel::test
