// Prints the part of a graph that its outputs need.
#ifndef GEMEL_OPENCL_GRAPH_PRINT_CPP
#define GEMEL_OPENCL_GRAPH_PRINT_CPP
#include <stan/math/opencl/graph.hpp>

#include <cctype>

namespace gemel::opencl {

class Graph::Printer {
 public:
  Printer(const Graph& graph, const std::vector<Id>& outputs)
      : nodes_(graph.nodes_), live_(nodes_.size()) {
    for (std::vector<Id> pending = outputs; !pending.empty();) {
      const Id id = pending.back();
      pending.pop_back();
      if (!live_[id]) {
        live_[id] = true;
        pending.insert(pending.end(), nodes_[id].operands.begin(), nodes_[id].operands.end());
      }
    }
    block(graph.open_.front().nodes);
    for (const Id id : outputs) {
      printed.names.push_back(name(id));
    }
    for (const auto& [id, pair] : graph.pairs_) {
      if (live_[id]) {
        printed.pairs.insert(pair);
      }
    }
  }

  Printed printed;

 private:
  std::string name(Id id) const {
    return nodes_[id].kind == Kind::atom ? nodes_[id].text : "v" + std::to_string(id);
  }

  void line(const std::string& text) {
    depth_ -= text.front() == '}' ? 1 : 0;
    printed.statements += std::string(2 * depth_, ' ') + text + "\n";
    depth_ += text.back() == '{' ? 1 : 0;
  }

  // One line for each live result of a branch or loop.
  void results(const Node& owner, auto text) {
    for (const Id id : owner.results) {
      if (live_[id]) {
        line(text(name(id), nodes_[id].operands) + ";");
      }
    }
  }

  void operation(Id id) {
    const Node& node = nodes_[id];
    std::string text;
    for (std::size_t i = 0; i < node.text.size(); ++i) {
      text += node.text[i] == '$' ? name(node.operands[node.text[++i] - '0'])
                                  : std::string(1, node.text[i]);
    }
    printed.calls += std::isalpha(node.text.front()) != 0 && !node.text.starts_with("fabs") ? 1 : 0;
    line((node.type == Type::real ? "const double " : "const bool ") + name(id) + " = " + text +
         ";");
  }

  void branch(const Node& node) {
    results(node, [](const std::string& v, const auto&) { return "double " + v; });
    line("if (" + name(node.operands[0]) + ") {");
    block(node.first);
    results(node,
            [&](const std::string& v, const auto& from) { return v + " = " + name(from[1]); });
    line("} else {");
    block(node.second);
    results(node,
            [&](const std::string& v, const auto& from) { return v + " = " + name(from[2]); });
    line("}");
  }

  void loop(Id id) {
    const Node& node = nodes_[id];
    const std::string n = "n" + std::to_string(id);
    ++printed.loops;
    results(node, [&](const std::string& v, const auto& from) {
      return "double " + v + " = " + name(from[1]);
    });
    line("bool " + name(id) + ";");
    line("for (int " + n + " = 1;; ++" + n + ") {");
    block(node.first);
    line(name(id) + " = " + name(node.operands[0]) + ";");
    line("if (!" + name(id) + " || " + n + " > " + node.text + ") break;");
    block(node.second);
    // The next value of one member may be the present value of another.
    results(node, [&](const std::string& v, const auto& from) {
      return "const double next_" + v + " = " + name(from[2]);
    });
    results(node, [](const std::string& v, const auto&) { return v + " = next_" + v; });
    line("}");
  }

  void block(const std::vector<Id>& ids) {
    for (const Id id : ids) {
      if (!live_[id]) {
        continue;
      }
      if (nodes_[id].kind == Kind::branch) {
        branch(nodes_[id]);
      } else if (nodes_[id].kind == Kind::loop) {
        loop(id);
      } else {
        operation(id);
      }
    }
  }

  const std::vector<Node>& nodes_;
  std::vector<bool> live_;
  std::size_t depth_ = 1;
};

GEMEL_API Graph::Printed Graph::print(const std::vector<Id>& outputs) const {
  return Printer(*this, outputs).printed;
}

}  // namespace gemel::opencl
#endif
