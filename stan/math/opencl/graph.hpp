// A recorded formula: single-assignment values in nested blocks, printed as OpenCL C.
#pragma once

#include <stan/math/support/config.hpp>

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace gemel::opencl {

class Graph {
 public:
  using Id = int;
  enum class Type : bool { real, mask };

  // A literal or a parameter, which is printed wherever it is used.
  GEMEL_API Id atom(const std::string& text);
  GEMEL_API Id constant(double value);

  // In `pattern`, $0, $1 and $2 stand for the operands. A repeated operation is recorded once.
  GEMEL_API Id operation(Type type, const std::string& pattern, std::vector<Id> operands);

  // Record the first arm, call begin_else, record the second, then merge the arms' results.
  GEMEL_API Id begin_if(Id condition);
  GEMEL_API void begin_else(Id branch);
  GEMEL_API void end_if(Id branch);
  GEMEL_API Id merge(Id branch, Id yes, Id no);

  // Declare the state with carry, record the condition, call begin_step, record the step, and
  // give each carried value its next. Afterwards the loop itself is a mask: it reached its cap.
  GEMEL_API Id begin_loop(int cap);
  GEMEL_API Id carry(Id loop, Id start);
  GEMEL_API void begin_step(Id loop, Id condition);
  GEMEL_API void set_next(Id carried, Id next);
  GEMEL_API void end_loop(Id loop);
  GEMEL_API Id counter(Id loop);

  // Says that a value relies on this mirrored pair of the twin manifest.
  void attribute(Id value, const char* pair) { pairs_.emplace(value, pair); }

  struct Printed {
    std::string statements;          // only what the outputs need
    std::vector<std::string> names;  // of the outputs
    std::set<std::string> pairs;     // the mirrored pairs that the statements rely on
    int calls = 0;
    int loops = 0;
  };
  GEMEL_API Printed print(const std::vector<Id>& outputs) const;

 private:
  enum class Kind : char { atom, operation, branch, merge, loop, carried };

  struct Node {
    Kind kind;
    Type type = Type::real;
    std::string text;
    std::vector<Id> operands;  // of a merge: branch, yes, no; of a carried: loop, start, next
    std::vector<Id> first;     // a branch's first arm, or a loop's condition
    std::vector<Id> second;    // a branch's second arm, or a loop's step
    std::vector<Id> results;   // the merged or carried values
  };

  struct Block {
    std::vector<Id> nodes;
    std::map<std::pair<std::string, std::vector<Id>>, Id> known;
  };

  class Printer;

  GEMEL_API Id add(Kind kind, Type type, std::string text, std::vector<Id> operands);
  GEMEL_API std::vector<Id> close_block();

  std::vector<Node> nodes_;
  std::vector<Block> open_{1};
  std::map<std::string, Id> atoms_;
  std::multimap<Id, std::string> pairs_;
};

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/graph.cpp>
#include <stan/math/opencl/graph_print.cpp>
#endif
