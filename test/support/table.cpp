#include <test/support/table.hpp>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>

namespace gemel::test {
namespace {

// std::stod refuses subnormal numbers.
double number(const std::string& text, const std::string& where) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0') {
    throw std::runtime_error(where + ": '" + text + "' is not a number");
  }
  return value;
}

std::optional<Expected> expected(const std::string& word, const std::string& where) {
  if (word == "_") {
    return {};
  }
  const std::size_t tilde = word.find('~');
  return Expected{number(word.substr(0, tilde), where),
                  tilde == std::string::npos ? 0 : number(word.substr(tilde + 1), where)};
}

Row parse_row(std::istringstream& words, const std::string& where) {
  Row row;
  row.where = where;
  std::string word;
  while (words >> word && word != "->") {
    row.args.push_back(number(word, where));
  }
  if (!(words >> word)) {
    throw std::runtime_error(where + ": expected '->' and a result");
  }
  if (word == "rejects") {
    while (words >> word) {
      row.rejects += (row.rejects.empty() ? "" : " ") + word;
    }
    if (row.rejects.empty()) {
      throw std::runtime_error(where + ": expected part of the message after 'rejects'");
    }
    return row;
  }
  row.value = expected(word, where);
  for (int bars = 0; words >> word;) {
    if (word == "|") {
      ++bars;
    } else {
      (bars < 2 ? row.gradient : row.hessian).push_back(expected(word, where));
    }
  }
  return row;
}

std::map<std::string, std::vector<Row>> read_tables() {
  const char* setting = std::getenv("GEMEL_TABLES");
  std::istringstream folders(setting != nullptr ? setting : "test/tables");
  std::set<std::filesystem::path> files;
  for (std::string folder; std::getline(folders, folder, ':');) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.path().extension() == ".txt") {
        files.insert(entry.path());
      }
    }
  }
  std::map<std::string, std::vector<Row>> rows;
  for (const auto& path : files) {
    std::ifstream file(path);
    int line_number = 0;
    for (std::string line; std::getline(file, line);) {
      ++line_number;
      std::istringstream words(line.substr(0, line.find('#')));
      if (std::string function; words >> function) {
        rows[function].push_back(
            parse_row(words, path.string() + ":" + std::to_string(line_number) + ": " + line));
      }
    }
  }
  return rows;
}

}  // namespace

const std::vector<Row>& rows_for(const std::string& function) {
  static auto rows = read_tables();
  return rows[function];
}

}  // namespace gemel::test
