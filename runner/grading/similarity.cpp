#include "grading/similarity.hpp"

#include <algorithm>
#include <map>

#include "base/hash.hpp"
#include "compile/source_text.hpp"
#include "grading/tokens.hpp"

namespace runner::grading {
namespace {

constexpr size_t kLeastOwnTokens = 25;
constexpr size_t kLeastOwnCommentBytes = 20;
// With fewer answers, nothing can be said of what is natural.
constexpr size_t kLeastAnswersToJudge = 20;

struct Fingerprint {
  std::string shape;
  bool is_short = false;
  std::string with_comments;  // empty if it has none of its own to speak of
};

Strings line_comments(const std::string& source) {
  Strings comments;
  for (const std::string_view line : split_lines(source)) {
    if (const size_t at = line.find("//"); at != line.npos)
      comments.push_back(join(split(line.substr(at), "/ \t"), ""));
  }
  return comments;
}

// How often each token occurs, with all chosen names counted as one.
std::map<std::string, size_t> census_of(const Strings& shape) {
  std::map<std::string, size_t> census;
  for (const std::string& token : shape) ++census[token.starts_with('$') ? "$" : token];
  return census;
}

class Fingerprinter {
 public:
  explicit Fingerprinter(const std::string& starter)
      : census_(census_of(shape_of(tokens_of(starter)))), comments_(join(line_comments(starter), "")) {}

  Fingerprint of(const std::string& source) const {
    const Strings shape = shape_of(tokens_of(source));
    size_t own_tokens = 0;
    for (const auto& [token, count] : census_of(shape)) {
      own_tokens += count - std::min(count, census_.contains(token) ? census_.at(token) : 0);
    }
    // Only the longest, since a copier may add their name.
    std::string own_comment;
    for (const std::string& comment : line_comments(source)) {
      if (comment.size() > own_comment.size() && !contains(comments_, comment)) own_comment = comment;
    }
    Fingerprint print{hash_list(shape), own_tokens < kLeastOwnTokens, ""};
    if (own_comment.size() >= kLeastOwnCommentBytes) print.with_comments = hash_list({print.shape, own_comment});
    return print;
  }

 private:
  std::map<std::string, size_t> census_;
  std::string comments_;
};

struct Cluster {
  Match match;
  std::map<std::string, Match> by_comments;
};

bool is_match(const Match& match) { return match.students.size() + (match.has_solution ? 1 : 0) >= 2; }

}  // namespace

std::vector<Match> find_matches(const Students& students, size_t index, const Exercise& exercise) {
  const Fingerprinter fingerprinter(read_source(exercise.starter()).value_or(""));
  std::map<std::string, Cluster> clusters;
  const auto add = [&](const std::string& source, const auto& join_match) {
    const Fingerprint print = fingerprinter.of(source);
    Cluster& cluster = clusters[print.shape];
    if (print.is_short) cluster.match.excuse = "short";
    join_match(cluster.match);
    if (!print.with_comments.empty()) join_match(cluster.by_comments[print.with_comments]);
  };
  if (const auto solution = read_source(exercise.solution())) add(*solution, [](Match& to) { to.has_solution = true; });
  size_t answers = 0, matching = 0;
  for (size_t i = 0; i < students.size(); ++i) {
    const Answer& answer = students[i].answers[index];
    if (answer.outcome == Outcome::kMissing || answer.outcome == Outcome::kStarter) continue;
    ++answers;
    add(read_file(answer.text).value_or(""), [i](Match& to) { to.students.push_back(i); });
  }
  for (const auto& [shape, cluster] : clusters) {
    if (cluster.match.students.size() > 1 && !cluster.match.has_solution) matching += cluster.match.students.size();
  }

  std::vector<Match> matches;
  for (auto& [shape, cluster] : clusters) {
    Match& match = cluster.match;
    if (!is_match(match)) continue;
    const bool is_common = 2 * matching > answers || 4 * match.students.size() > answers;
    if (match.excuse.empty() && !match.has_solution && answers >= kLeastAnswersToJudge && is_common) {
      match.excuse = "common";
    }
    matches.push_back(match);
    if (match.excuse.empty()) continue;
    // However natural the code, two people do not write the same comments.
    for (const auto& [comments, closer] : cluster.by_comments) {
      if (is_match(closer)) matches.push_back(closer);
    }
  }
  std::ranges::stable_sort(matches, {}, &Match::students);
  return matches;
}

}  // namespace runner::grading
