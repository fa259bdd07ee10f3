#include "gradescope/assignment.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"

namespace runner::gradescope {
namespace {

constexpr int kAssignmentVersion = 1;

}  // namespace

std::string assignment_text(const Assignment& assignment) {
  const grading::Weights& weights = assignment.weights;
  const nlohmann::json document = {
      {"version", kAssignmentVersion},     {"exercises", assignment.exercises},
      {"points", assignment.points},       {"minutes", assignment.minutes},
      {"megabytes", assignment.megabytes}, {"weights", {weights.correctness, weights.bugs, weights.efficiency}},
      {"secret", assignment.secret},       {"starters", assignment.starters}};
  return document.dump(2) + "\n";
}

Assignment read_assignment(const fs::path& file) {
  const Placeholder path("path", display_path(file));
  try {
    const auto document = nlohmann::json::parse(read_file(file).value_or(""));
    if (const int version = document.at("version"); version != kAssignmentVersion) {
      throw Error(kExitUnavailable, "course.manifest-version", {path, {"version", version}});
    }
    const nlohmann::json& weights = document.at("weights");
    return {document.at("exercises").get<Strings>(),
            {weights.at(0), weights.at(1), weights.at(2)},
            document.at("points"),
            document.at("minutes"),
            document.at("megabytes"),
            document.at("secret"),
            document.at("starters").get<std::map<std::string, std::string>>()};
  } catch (const nlohmann::json::exception&) {
    throw Error(kExitUsage, "gradescope.bad-assignment", {path});
  }
}

}  // namespace runner::gradescope
