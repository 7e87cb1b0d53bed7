#include <stan/math/names/transforms/ordered.hpp>
#include <stan/math/names/transforms/simplex.hpp>
#include <stan/math/names/transforms/unit_vector.hpp>
#include <test/transforms/expect_transform.hpp>

namespace gemel::test {
namespace {

TEST(Transforms, Simplex) {
  expect_transform([](const auto& x, auto& lp) { return math::simplex_constrain<true>(x, lp); },
                   [](const auto& y) { return math::simplex_free(y); }, wavy(3),
                   {0.32996656492777143, 0.10038087006159614, 0.27966751480783558,
                    0.2899850502027968, -5.2264801314664968});
  expect_close(
      flat_values(math::simplex_free(math::simplex_constrain(std::vector{wavy(3), wavy(3)}))[1]),
      flat_values(wavy(3)));
}

TEST(Transforms, Ordered) {
  expect_transform(
      [](const auto& x, auto& lp) { return math::ordered_constrain<true>(x, lp); },
      [](const auto& y) { return math::ordered_free(y); }, wavy(3),
      {0.8414709848078965, 1.5456073593896869, 2.301832986932542, -0.63019872588854575});
  expect_close(
      flat_values(math::ordered_free(math::ordered_constrain(std::vector{wavy(3), wavy(3)}))[1]),
      flat_values(wavy(3)));
}

TEST(Transforms, PositiveOrdered) {
  expect_transform(
      [](const auto& x, auto& lp) { return math::positive_ordered_constrain<true>(x, lp); },
      [](const auto& y) { return math::positive_ordered_free(y); }, wavy(3),
      {2.319776824715853, 3.0239131992976436, 3.7801388268404987, 0.21127225891935081});
  expect_close(flat_values(math::positive_ordered_free(
                   math::positive_ordered_constrain(std::vector{wavy(3), wavy(3)}))[1]),
               flat_values(wavy(3)));
}

TEST(Transforms, UnitVector) {
  expect_transform(
      [](const auto& x, auto& lp) { return math::unit_vector_constrain<true>(x, lp); },
      [](const auto& y) { return math::unit_vector_free(y); }, wavy(3),
      {0.88249154185175238, -0.3678834291953853, -0.29303662072096165, -0.4545976558678364});
  expect_close(flat_values(math::unit_vector_free(
                   math::unit_vector_constrain(std::vector{wavy(3), wavy(3)}))[1]),
               flat_values(wavy(3).normalized().eval()));
}

TEST(Transforms, SumToZeroVector) {
  expect_transform(
      [](const auto& x, auto& lp) { return math::sum_to_zero_constrain<true>(x, lp); },
      [](const auto& y) { return math::sum_to_zero_free(y); }, wavy(3),
      {0.37114287995125095, -0.81887679910752087, 0.20575299950491505, 0.24198091965135488, 0});
  expect_close(flat_values(math::sum_to_zero_free(
                   math::sum_to_zero_constrain(std::vector{wavy(3), wavy(3)}))[1]),
               flat_values(wavy(3)));
}

TEST(Transforms, SumToZeroMatrix) {
  expect_transform(
      [](const auto& x, auto& lp) { return math::sum_to_zero_constrain<true>(x, lp); },
      [](const auto& y) { return math::sum_to_zero_free(y); }, wavy(2, 3),
      {1.0345884291154823, -0.65814096801723521, -0.37644746109824712, -0.12863393471846979,
       0.34287093554006304, -0.21423700082159325, -0.89654714777079103, 0.56836141862679179,
       0.32818572914399924, -0.0094073466262214467, -0.25309138614961957, 0.26249873277584113, 0});
  expect_close(flat_values(math::sum_to_zero_free(
                   math::sum_to_zero_constrain(std::vector{wavy(2, 3), wavy(2, 3)}))[1]),
               flat_values(wavy(2, 3)));
}

TEST(Transforms, TallSumToZeroMatrix) {
  expect_close(flat_values(math::sum_to_zero_constrain(wavy(4, 1))),
               {0.4527814396961814, -0.27174123910847853, -0.2973582471123109, 0.50500759163632314,
                -0.38868954511171511, -0.4527814396961814, 0.27174123910847853, 0.2973582471123109,
                -0.50500759163632314, 0.38868954511171511});
}

TEST(Transforms, StochasticRow) {
  expect_transform(
      [](const auto& x, auto& lp) { return math::stochastic_row_constrain<true>(x, lp); },
      [](const auto& y) { return math::stochastic_row_free(y); }, wavy(3, 2),
      {0.66153008726956675, 0.14278387693393269, 0.34014920714858893, 0.20124755896579569,
       0.2344903732858156, 0.50498945758640512, 0.13722235376463759, 0.62272574978025175,
       0.15486133526500601, -9.8518802857948877});
  expect_close(flat_values(math::stochastic_row_free(
                   math::stochastic_row_constrain(std::vector{wavy(3, 2), wavy(3, 2)}))[1]),
               flat_values(wavy(3, 2)));
}

TEST(Transforms, StochasticColumn) {
  expect_transform(
      [](const auto& x, auto& lp) { return math::stochastic_column_constrain<true>(x, lp); },
      [](const auto& y) { return math::stochastic_column_free(y); }, wavy(2, 3),
      {0.46473185532504296, 0.14137853025526753, 0.39388961441968956, 0.33980668722116614,
       0.5044809485300068, 0.15571236424882701, 0.17032882048682776, 0.70059538205166705,
       0.12907579746150527, -9.8029282985546935});
  expect_close(flat_values(math::stochastic_column_free(
                   math::stochastic_column_constrain(std::vector{wavy(2, 3), wavy(2, 3)}))[1]),
               flat_values(wavy(2, 3)));
}

const auto simplex =
    with_jacobian([](const auto& x, auto& lp) { return math::simplex_constrain<true>(x, lp); });

TEST(Transforms, LongSimplex) { expect_gradient(simplex, wavy(10)); }

TEST(Transforms, SimplexJacobianOutlastsUnderflow) {
  expect_close(last_with_gradient(simplex, vector_of({2000})),
               {log_two / 2 - 2000 * sqrt_two, -sqrt_two});
}

TEST(Transforms, SimplexKeepsItsSlopeNearAVertex) {
  const auto first = [](const auto& x) { return std::vector{simplex(x).front()}; };
  EXPECT_NEAR(last_with_gradient(first, vector_of({50}))[1] / std::exp(-50 * sqrt_two), sqrt_two,
              1e-13);
}

TEST(Transforms, OrderedJacobianOutlastsOverflow) {
  const auto ordered =
      with_jacobian([](const auto& x, auto& lp) { return math::ordered_constrain<true>(x, lp); });
  expect_close(last_with_gradient(ordered, vector_of({900, -900, 800})), {-100, 0, 1, 1});
}

TEST(Transforms, UnitVectorAtAnyScale) {
  for (const double scale : {1e-200, 1e200}) {
    expect_close(flat_values(math::unit_vector_constrain(vector_of({3 * scale, -4 * scale}))),
                 {0.6, -0.8});
  }
  for (const double bad : {0.0, inf, nan}) {
    GEMEL_EXPECT_ERROR(math::unit_vector_constrain(vector_of({bad, 0})), std::domain_error, "norm");
  }
}

TEST(Transforms, NoFreeElements) {
  expect_close(simplex(wavy(0)), {1, 0});
  expect_close(last_with_gradient(simplex, wavy(0)), {0});
  expect_close(flat_values(math::sum_to_zero_constrain(wavy(0, 2))), {0, 0, 0});
  EXPECT_EQ(math::ordered_constrain(wavy(0)).size(), 0);
  EXPECT_EQ(math::simplex_free(vector_of({1})).size(), 0);
  GEMEL_EXPECT_ERROR(math::simplex_free(wavy(0)), std::invalid_argument, "is empty");
}

TEST(Transforms, JacobianOnlyOnRequest) {
  double lp = 1;
  math::simplex_constrain<false>(wavy(3), lp);
  EXPECT_EQ(lp, 1);
  math::ordered_constrain<true>(std::vector{vector_of({5, 2}), vector_of({7, 3})}, lp);
  EXPECT_EQ(lp, 6);
}

TEST(Transforms, InversesRejectValuesOutsideTheConstraint) {
  const Eigen::VectorXd y = vector_of({0.7, 0.6});
  GEMEL_EXPECT_ERROR(math::simplex_free(y), std::domain_error, "has a sum of");
  GEMEL_EXPECT_ERROR(math::ordered_free(y), std::domain_error, "[2] is 0.6");
  GEMEL_EXPECT_ERROR(math::unit_vector_free(y), std::domain_error, "squared norm");
  GEMEL_EXPECT_ERROR(math::sum_to_zero_free(y), std::domain_error, "must be 0");
}

}  // namespace
}  // namespace gemel::test
