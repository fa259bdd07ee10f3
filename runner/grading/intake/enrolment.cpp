#include <algorithm>
#include <tuple>

#include "grading/intake/handins.hpp"

namespace runner::grading {
namespace {

const std::string& first_path(const Handin& handin) { return handin.parts.front().node.path; }

// The row that a number or a platform's ID points to, unless the name is another student's.
std::optional<size_t> row_by_number(const Person& person, const Roster& roster) {
  const std::vector<size_t> namesakes = roster.with_name(person.name);
  Strings numbers = {person.number, person.platform_id};
  if (person.number.empty()) append(numbers, split(person.name, " -_"));
  std::vector<std::optional<size_t>> rows = {roster.with_platform_id(person.platform_id)};
  for (const std::string& number : numbers) rows.push_back(roster.with_number(number));
  for (size_t i = 0; i < rows.size(); ++i) {
    // A platform's ID that equals a student number is chance, unless the name agrees.
    const bool needs_name = !namesakes.empty() || i == 2;
    const std::optional<size_t> row = rows[i];
    if (row && (!needs_name || std::ranges::count(namesakes, *row) != 0)) return row;
  }
  return std::nullopt;
}

void merge_into(Handin& row, Handin& handin) {
  if (row.person.name == row.person.number) row.person.name = handin.person.name;
  // Excel may have taken the roster's leading zeros.
  const std::string& number = handin.person.number;
  if (row.person.number.empty() || (number.starts_with('0') && number.ends_with(row.person.number))) {
    row.person.number = number;
  }
  if (!handin.person.platform_id.empty()) row.person.platform_id = handin.person.platform_id;
  row.lateness = std::max(row.lateness, handin.lateness);
  std::ranges::move(handin.parts, std::back_inserter(row.parts));
  handin.parts.clear();
}

// A name decides only when one hand-in and one row that is still free have it.
void enrol_by_name(std::vector<Handin>& handins, const Roster& roster, std::vector<Handin>& rows) {
  std::vector<std::vector<size_t>> candidates(handins.size());
  std::vector<int> claims(rows.size());
  for (size_t i = 0; i < handins.size(); ++i) {
    if (handins[i].parts.empty()) continue;
    for (const size_t row : roster.with_name(handins[i].person.name)) {
      if (!rows[row].parts.empty()) continue;
      candidates[i].push_back(row);
      ++claims[row];
    }
  }
  for (size_t i = 0; i < handins.size(); ++i) {
    Handin& handin = handins[i];
    if (handin.parts.empty()) continue;
    if (candidates[i].size() != 1 || claims[candidates[i].front()] != 1) {
      const bool has_namesake = !roster.with_name(handin.person.name).empty();
      handin.notes.push_back(make_note(has_namesake ? "namesake" : "not-in-roster", first_path(handin)));
      continue;
    }
    Handin& row = rows[candidates[i].front()];
    if (!handin.person.number.empty() && !row.person.number.empty()) {
      row.notes.push_back(make_note("other-number", first_path(handin), {{"number", handin.person.number}}));
    }
    merge_into(row, handin);
  }
}

void note_shared_numbers(std::vector<Handin>& handins) {
  std::map<std::string, int> uses;
  for (const Handin& handin : handins) ++uses[handin.person.number];
  for (Handin& handin : handins) {
    if (handin.person.number.empty() || uses[handin.person.number] == 1 || handin.parts.empty()) continue;
    handin.notes.push_back(make_note("shared-number", first_path(handin)));
  }
}

}  // namespace

std::vector<Handin> enrol(std::vector<Handin> handins, const Roster& roster) {
  std::ranges::stable_sort(handins, {}, [](const Handin& handin) {
    return std::tie(handin.person.number, handin.person.name, handin.person.platform_id);
  });
  std::vector<Handin> rows;
  for (const Person& person : roster.people()) rows.emplace_back().person = person;
  if (!rows.empty()) {
    for (Handin& handin : handins) {
      if (const auto row = row_by_number(handin.person, roster)) merge_into(rows[*row], handin);
    }
    enrol_by_name(handins, roster, rows);
  }
  for (Handin& handin : handins) {
    if (!handin.parts.empty()) rows.push_back(std::move(handin));
  }
  note_shared_numbers(rows);
  return rows;
}

}  // namespace runner::grading
