// Stands ahead of CmdStan's header of this name, to halve the compiled copies of a log density.
//
// CmdStan's base class calls it in eight ways on an Eigen vector, and in the same eight on a
// std::vector. The adapter stands between that class and the model, and copies the std::vector.
#ifndef GEMEL_MODEL_ADAPTER_HPP
#define GEMEL_MODEL_ADAPTER_HPP

#include_next <stan/model/model_base_crtp.hpp>

#include <stan/math/support/concepts.hpp>

#include <ostream>
#include <vector>

namespace gemel {

template <class Model>
class ModelAdapter;

template <class T>
inline constexpr bool is_model_adapter = false;
template <class Model>
inline constexpr bool is_model_adapter<ModelAdapter<Model>> = true;

}  // namespace gemel

template <class Model>
  requires(!gemel::is_model_adapter<Model>)
class stan::model::model_base_crtp<Model> : public gemel::ModelAdapter<Model> {
 public:
  using gemel::ModelAdapter<Model>::ModelAdapter;
};

template <class Model>
class gemel::ModelAdapter : public stan::model::model_base_crtp<ModelAdapter<Model>> {
 public:
  explicit ModelAdapter(std::size_t parameter_count)
      : stan::model::model_base_crtp<ModelAdapter>(parameter_count) {}

  template <bool propto, bool jacobian, class T>
  [[gnu::noinline]] T log_prob(Eigen::Matrix<T, Dynamic, 1>& point, std::ostream* messages) const {
    return model().template log_prob<propto, jacobian>(point, messages);
  }

  template <bool propto, bool jacobian, class T>
  T log_prob(std::vector<T>& point, std::vector<int>&, std::ostream* messages) const {
    using Column = Eigen::Matrix<T, Dynamic, 1>;
    Column copy = Eigen::Map<const Column>(point.data(), std::ssize(point));
    return log_prob<propto, jacobian>(copy, messages);
  }

  void write_array(auto&&... args) const { model().write_array(args...); }
  void unconstrain_array(auto&&... args) const { model().unconstrain_array(args...); }
  void transform_inits(auto&&... args) const { model().transform_inits(args...); }

 private:
  const Model& model() const { return static_cast<const Model&>(*this); }
};

#endif
