// Records values and control flow.
#ifndef GEMEL_OPENCL_GRAPH_CPP
#define GEMEL_OPENCL_GRAPH_CPP
#include <stan/math/opencl/graph.hpp>

#include <stan/math/support/error.hpp>

#include <cmath>

namespace gemel::opencl {

GEMEL_API Graph::Id Graph::add(Kind kind, Type type, std::string text, std::vector<Id> operands) {
  nodes_.push_back({kind, type, std::move(text), std::move(operands), {}, {}, {}});
  return static_cast<Id>(nodes_.size()) - 1;
}

GEMEL_API Graph::Id Graph::atom(const std::string& text) {
  const auto known = atoms_.find(text);
  return known != atoms_.end() ? known->second
                               : atoms_[text] = add(Kind::atom, Type::real, text, {});
}

GEMEL_API Graph::Id Graph::constant(double value) {
  std::string text = to_text(std::abs(value));
  if (!std::isfinite(value)) {
    text = std::isnan(value) ? "(double)NAN" : "(double)INFINITY";
  } else if (text.find_first_of(".e") == std::string::npos) {
    text += ".0";
  }
  return atom(std::signbit(value) ? "(-" + text + ")" : text);
}

GEMEL_API Graph::Id Graph::operation(Type type, const std::string& pattern,
                                     std::vector<Id> operands) {
  auto key = std::pair(pattern, operands);
  for (const Block& block : open_) {
    if (const auto known = block.known.find(key); known != block.known.end()) {
      return known->second;
    }
  }
  const Id id = add(Kind::operation, type, pattern, std::move(operands));
  open_.back().nodes.push_back(id);
  open_.back().known.emplace(std::move(key), id);
  return id;
}

GEMEL_API std::vector<Graph::Id> Graph::close_block() {
  std::vector<Id> nodes = std::move(open_.back().nodes);
  open_.pop_back();
  return nodes;
}

GEMEL_API Graph::Id Graph::begin_if(Id condition) {
  const Id id = add(Kind::branch, Type::mask, "", {condition});
  open_.back().nodes.push_back(id);
  open_.emplace_back();
  return id;
}

GEMEL_API void Graph::begin_else(Id branch) {
  nodes_[branch].first = close_block();
  open_.emplace_back();
}

GEMEL_API void Graph::end_if(Id branch) { nodes_[branch].second = close_block(); }

GEMEL_API Graph::Id Graph::merge(Id branch, Id yes, Id no) {
  if (yes == no) {
    return yes;
  }
  const Id id = add(Kind::merge, Type::real, "", {branch, yes, no});
  nodes_[branch].results.push_back(id);
  return id;
}

GEMEL_API Graph::Id Graph::begin_loop(int cap) {
  const Id id = add(Kind::loop, Type::mask, std::to_string(cap), {});
  open_.back().nodes.push_back(id);
  open_.emplace_back();
  return id;
}

GEMEL_API Graph::Id Graph::carry(Id loop, Id start) {
  const Id id = add(Kind::carried, Type::real, "", {loop, start});
  nodes_[loop].results.push_back(id);
  return id;
}

GEMEL_API void Graph::begin_step(Id loop, Id condition) {
  nodes_[loop].operands = {condition};
  begin_else(loop);
}

GEMEL_API void Graph::set_next(Id carried, Id next) { nodes_[carried].operands.push_back(next); }

GEMEL_API void Graph::end_loop(Id loop) { end_if(loop); }

GEMEL_API Graph::Id Graph::counter(Id loop) { return atom("(double)n" + std::to_string(loop)); }

}  // namespace gemel::opencl
#endif
