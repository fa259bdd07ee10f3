#include "grading/intake/answers.hpp"

#include <algorithm>
#include <tuple>

#include "base/hash.hpp"
#include "compile/source_text.hpp"
#include "grading/tokens.hpp"

namespace runner::grading {
namespace {

constexpr int kDeepestArchive = 4;
constexpr size_t kMostNotesOfAKind = 8;
constexpr size_t kMostSourcesRead = 200;

// Where a workspace, an editor or a build keeps files that are not the student's answer.
bool is_aside(const std::string& folder) {
  return folder.starts_with('.') || folder == "saved" || folder == "support" || folder == "CMakeFiles";
}

std::optional<std::string> text_of(const Node& node) {
  auto bytes = read_file(node.file, kLargestSource + 1);
  // Left as it is, so that the check sees that it is too large.
  if (!bytes || std::ssize(*bytes) > kLargestSource) return bytes;
  return replace_all(decode_source(std::move(*bytes)), "\r\n", "\n");
}

}  // namespace

struct AnswerFinder::Candidate {
  const Node* node = nullptr;
  const Exercise* named = nullptr;  // by the file's name, else by a folder's
  bool has_own_name = false;
  bool is_aside = false;
  int64_t upload = 0;
  int part_copy = 0;
  int depth = 0;

  // From its text.
  std::vector<size_t> defines;  // the exercises whose functions it has
  bool is_starter = false;
  bool is_blank = false;

  // The likeliest to be the answer, and of those the latest, is the greatest.
  auto rank() const {
    return std::tuple(!is_aside, is_cuda_name(node->name) || !defines.empty(), has_own_name || !defines.empty(), upload,
                      part_copy, !is_starter && !is_blank, has_own_name, is_cuda_name(node->name),
                      copy_number(node->name), node->time, -depth, node->path);
  }
};

class AnswerFinder::Search {
 public:
  Search(const AnswerFinder& finder, Handin& handin) : finder_(finder), spool_(finder.store_) {
    student_.person = handin.person;
    student_.lateness = handin.lateness;
    student_.handed_in = !handin.parts.empty();
    student_.notes = std::move(handin.notes);
    student_.answers.resize(finder.wanted_.size());
    for (Part& part : handin.parts) {
      Candidate context;
      context.upload = part.upload;
      if (part.node.is_container()) context.part_copy = copy_number(part.node.name);
      collect(part.node, context, 0);
    }
  }

  Student finish() {
    read_candidates();
    for (size_t i = 0; i < student_.answers.size(); ++i) choose_by_name(i);
    for (size_t i = 0; i < student_.answers.size(); ++i) choose_by_content(i);
    choose_the_only_one();
    for (const Candidate& left : candidates_) note_unused(left);
    for (size_t i = 0; i < student_.answers.size() && student_.handed_in; ++i) {
      if (student_.answers[i].outcome != Outcome::kMissing) continue;
      for (Note& note : student_.notes) note.may_be_an_answer = note.kind == "not-source";
      student_.notes.push_back(make_note("missing", "", {{"id", finder_.wanted_[i].exercise->id}}));
    }
    if (!student_.handed_in) student_.notes.push_back(make_note("absent", ""));
    if (unlisted_ > 0) student_.notes.push_back(make_note("more", "", {{"count", unlisted_}}));
    return std::move(student_);
  }

 private:
  void add_note(Note note) {
    if (++note_counts_[note.kind] <= kMostNotesOfAKind) return student_.notes.push_back(std::move(note));
    if (!note.is_minor()) ++unlisted_;
  }

  void collect(Node& node, Candidate context, int archives) {
    if (node.kind == Node::kArchive && !node.problem) {
      if (++archives > kDeepestArchive) return add_note(make_note("too-deep", node.path));
      if (allowance_.is_spent() && !node.file.empty()) return add_note(make_note("archive-too-large", node.path));
      open_archive(node, spool_.path(), allowance_);
    }
    if (node.problem && !context.is_aside) add_note(*node.problem);
    // The outermost folder has the student's name, in which an exercise's is chance.
    const bool can_name = node.kind != Node::kFolder || context.depth > 0;
    const Exercise* named = can_name && node.kind != Node::kOther ? finder_.names_.find(stem_of(node.name)) : nullptr;
    if (named != nullptr) context.named = named;
    if (node.is_container()) {
      context.is_aside |= context.depth++ > 0 && is_aside(node.name);
      for (Node& child : node.children) collect(child, context, archives);
    } else if (node.kind == Node::kSource && !node.problem && !finder_.support_names_.contains(node.name)) {
      context.node = &node;
      context.has_own_name = named != nullptr;
      candidates_.push_back(context);
    } else if (node.kind == Node::kOther && !node.problem && !context.is_aside && !node.name.starts_with('.')) {
      add_note(make_note("not-source", node.path));
    }
  }

  bool is_for_another_exercise(const Candidate& candidate) const {
    return candidate.named != nullptr && std::ranges::none_of(finder_.wanted_, [&](const Wanted& wanted) {
             return wanted.exercise->id == candidate.named->id;
           });
  }

  void read_candidates() {
    std::stable_partition(candidates_.begin(), candidates_.end(),
                          [](const Candidate& one) { return one.named != nullptr; });
    size_t read = 0;
    std::erase_if(candidates_, [&](Candidate& candidate) {
      if (is_for_another_exercise(candidate) || ++read > kMostSourcesRead) return false;
      const auto text = text_of(*candidate.node);
      if (!text) add_note(make_note("unreadable", candidate.node->path));
      if (text) examine(candidate, tokens_of(*text));
      return !text;
    });
  }

  void examine(Candidate& candidate, const Strings& tokens) const {
    const std::set<std::string> functions = functions_in(tokens);
    candidate.is_blank = tokens.empty();
    for (size_t i = 0; i < finder_.wanted_.size(); ++i) {
      const Wanted& wanted = finder_.wanted_[i];
      candidate.is_starter |= tokens == wanted.starter;
      if (!wanted.functions.empty() && std::ranges::includes(functions, wanted.functions))
        candidate.defines.push_back(i);
    }
  }

  template <class Predicate>
  std::vector<Candidate> take_candidates(Predicate fits) {
    const auto rest = std::stable_partition(candidates_.begin(), candidates_.end(), std::not_fn(fits));
    std::vector<Candidate> taken(rest, candidates_.end());
    candidates_.erase(rest, candidates_.end());
    std::ranges::sort(taken, std::greater(), &Candidate::rank);
    return taken;
  }

  void choose_by_name(size_t index) {
    const std::string& id = finder_.wanted_[index].exercise->id;
    choose(index, take_candidates([&](const Candidate& one) { return one.named != nullptr && one.named->id == id; }));
  }

  bool is_open(size_t index) const { return student_.answers[index].outcome != Outcome::kChecked; }

  static bool is_odd(const Candidate& one) { return one.named == nullptr && !one.is_aside; }

  void choose_by_content(size_t index) {
    if (!is_open(index)) return;
    choose(index, take_candidates([&](const Candidate& one) {
             const auto open = std::ranges::count_if(one.defines, [this](size_t i) { return is_open(i); });
             return is_odd(one) && open == 1 && std::ranges::count(one.defines, index) == 1;
           }));
  }

  void choose_the_only_one() {
    const auto fits = [](const Candidate& one) {
      return is_odd(one) && one.defines.empty() && is_cuda_name(one.node->name);
    };
    auto& answers = student_.answers;
    if (std::ranges::count(answers, Outcome::kMissing, &Answer::outcome) != 1) return;
    if (std::ranges::count_if(candidates_, fits) != 1) return;
    choose(std::ranges::find(answers, Outcome::kMissing, &Answer::outcome) - answers.begin(), take_candidates(fits));
  }

  void choose(size_t index, const std::vector<Candidate>& ranked) {
    if (ranked.empty()) return;
    const Candidate& best = ranked.front();
    const Wanted& wanted = finder_.wanted_[index];
    const std::string text = text_of(*best.node).value_or("");
    Answer& answer = student_.answers[index];
    answer.outcome = tokens_of(text) == wanted.starter ? Outcome::kStarter : Outcome::kChecked;
    answer.path = printable(best.node->path);
    answer.text = finder_.store_ / hash_text(text);
    if (!is_file(answer.text)) write_file(answer.text, text);

    const Placeholders values = {{"id", wanted.exercise->id}, {"chosen", answer.path}};
    if (best.named == nullptr) add_note(make_note("guessed", answer.path, values));
    for (const Candidate& other : ranked) {
      const bool is_of_no_interest = other.is_starter || (other.is_aside && !(best.is_starter && other.has_own_name));
      if (&other == &best || is_of_no_interest || text_of(*other.node) == text) continue;
      add_note(make_note("superseded", other.node->path, values));
    }
  }

  void note_unused(const Candidate& left) {
    if (left.is_aside) return;
    if (left.named != nullptr) return add_note(make_note("other-exercise", left.node->path, {{"id", left.named->id}}));
    add_note(make_note(is_cuda_name(left.node->name) || !left.defines.empty() ? "unmatched" : "not-source",
                       left.node->path));
  }

  const AnswerFinder& finder_;
  const ScratchFolder spool_;
  Allowance allowance_ = kStudentAllowance;
  Student student_;
  std::vector<Candidate> candidates_;
  std::map<std::string, size_t> note_counts_;
  size_t unlisted_ = 0;
};

AnswerFinder::AnswerFinder(const std::vector<Exercise>& marked, const ExerciseNames& names, fs::path store)
    : names_(names), store_(std::move(store)) {
  for (const Exercise& exercise : marked) {
    const Strings starter = tokens_of(read_source(exercise.starter()).value_or(""));
    wanted_.push_back({&exercise, starter, functions_in(starter)});
    for (const fs::path& file : exercise.support) support_names_.insert(file.filename().string());
  }
}

Student AnswerFinder::find(Handin handin) const { return Search(*this, handin).finish(); }

}  // namespace runner::grading
