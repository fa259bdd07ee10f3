#include "grading/intake/handins.hpp"

#include <algorithm>
#include <set>

namespace runner::grading {
namespace {

constexpr int kDeepestGroup = 8;
constexpr size_t kMostDrafts = 3;

std::optional<Label> platform_label(const Node& node) {
  if (auto label = moodle_label(node.name)) return label;
  return canvas_label(node.name);
}

bool can_hold_answers(const Node& node) {
  return node.is_container() ? !node.name.starts_with('.') : is_cuda_name(node.name);
}

Node* sole_container(Node& node) {
  if (std::ranges::count_if(node.children, can_hold_answers) != 1) return nullptr;
  Node& only = *std::ranges::find_if(node.children, can_hold_answers);
  return only.is_container() ? &only : nullptr;
}

class Divider {
 public:
  Divider(const ExerciseNames& exercises, const Roster& roster, const fs::path& spool)
      : exercises_(exercises), roster_(roster), spool_(spool) {}

  Division divide(Node root) {
    visit(root, true, 0);
    return std::move(division_);
  }

 private:
  // `is_whole_class` holds until the tree first branches.
  void visit(Node& group, bool is_whole_class, int depth) {
    if (group.problem) division_.strays.push_back(*group.problem);
    const bool branches = sole_container(group) == nullptr;
    const Node* only = is_whole_class ? sole_container(group) : nullptr;
    for (Node& child : group.children) {
      Allowance allowance = &child == only && !is_known(label_of(child)) ? kClassAllowance : kStudentAllowance;
      if (child.is_container() && !moodle_label(child.name) && is_group(child, &child == only, depth, allowance)) {
        if (branches) division_.strays.push_back(make_note("section", child.path));
        visit(child, &child == only, depth + 1);
      } else if (const auto label = platform_label(child)) {
        if (!label->own_name.empty()) child.name = label->own_name;
        add("platform " + label->person.platform_id + " " + fold(label->person.name), *label, child);
      } else {
        add_unlabelled(group, child);
      }
    }
  }

  Label label_of(const Node& node) const {
    if (const auto label = platform_label(node)) return *label;
    return plain_label(node.kind == Node::kFolder ? node.name : exercises_.remainder(stem_of(node.name)));
  }

  bool is_known(const Label& label) const {
    const Person& person = label.person;
    return !person.number.empty() || !person.platform_id.empty() || !roster_.with_name(person.name).empty();
  }

  // Whether its name could be a student's, and is not that of their work.
  bool is_personal(const Node& node) const {
    const std::string stem = stem_of(node.name), rest = exercises_.remainder(stem);
    if (rest.empty() || is_generic_name(rest)) return false;
    return node.is_container() || (is_cuda_name(node.name) && rest != stem);
  }

  // Whether it holds students, as an extra level or a section does, and is not one.
  bool is_group(Node& node, bool is_alone, int depth, Allowance& allowance) {
    const bool is_student = is_known(label_of(node)) && (platform_label(node) || !is_section_name(node.name));
    if (depth >= kDeepestGroup || (is_student && !is_alone)) return false;
    open_archive(node, spool_, allowance);
    std::set<std::string> known, personal;
    bool holds_answer = false, holds_moodle = false, holds_name = false;
    for (const Node& child : node.children) {
      const Label label = label_of(child);
      if (is_known(label)) known.insert(label.person.label() + label.person.platform_id);
      if (is_personal(child)) personal.insert(label.person.name);
      holds_answer |= is_cuda_name(child.name) && !is_known(label) && !is_personal(child);
      holds_name |= is_known(label) && label.person.name != label.person.number;
      holds_moodle |= moodle_label(child.name).has_value();
    }
    // A date in a name looks like a student number: in that of the whole download, and in those of a few drafts.
    if (holds_moodle || known.size() >= (holds_name || is_alone ? 2 : kMostDrafts + 1)) return true;
    if (is_alone && personal.size() >= (holds_answer ? 3 : 2)) return true;
    if (holds_answer) return false;
    if (is_alone && !is_student && !known.empty()) return true;
    if (is_alone && is_generic_name(stem_of(node.name)) && !personal.empty()) return true;
    Node* inner = sole_container(node);
    return inner != nullptr && !platform_label(*inner) && is_group(*inner, is_alone, depth + 1, allowance);
  }

  void add_unlabelled(const Node& group, Node& node) {
    const Label label = label_of(node);
    const Person& person = label.person;
    const bool has_owner = is_known(label) || (can_hold_answers(node) && !person.name.empty());
    if (!has_owner) {
      division_.strays.push_back(make_note(can_hold_answers(node) ? "no-owner" : "not-source", node.path));
    } else if (person.number.empty()) {
      add("name " + group.path + "/" + person.name, label, node);
    } else {
      // With the name, so that a mistyped number does not replace a classmate's work.
      const Strings words = split(fold(person.name), " -_");
      add("number " + fold(person.number) + " " + (words.empty() ? "" : words.front()), label, node);
    }
  }

  void add(const std::string& key, const Label& label, Node& node) {
    const auto [place, is_new] = indices_.try_emplace(key, division_.handins.size());
    if (is_new) division_.handins.emplace_back().person = label.person;
    Handin& handin = division_.handins[place->second];
    if (label.person.name.size() < handin.person.name.size()) handin.person.name = label.person.name;
    handin.lateness = std::max(handin.lateness, label.lateness);
    handin.parts.push_back({std::move(node), label.upload});
  }

  const ExerciseNames& exercises_;
  const Roster& roster_;
  const fs::path& spool_;
  Division division_;
  std::map<std::string, size_t> indices_;
};

}  // namespace

Division divide(Node root, const ExerciseNames& exercises, const Roster& roster, const fs::path& spool) {
  return Divider(exercises, roster, spool).divide(std::move(root));
}

}  // namespace runner::grading
