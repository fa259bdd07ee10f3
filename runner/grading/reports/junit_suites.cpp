#include "grading/reports/reports.hpp"

namespace runner::grading {
namespace {

junit::Case junit_case(const Student& student, size_t index, const Exercise& exercise, const Marker& marker) {
  const Answer& answer = student.answers[index];
  if (answer.outcome == Outcome::kUnchecked) {
    return {exercise.label(), junit::Result::kNotChecked, "unchecked", tr("classroom.not-checked")};
  }
  junit::Case test{exercise.label(), junit::Result::kFailed, answer.code};
  test.properties = {{"mark", format_mark(answer.mark)}};
  if (answer.outcome != Outcome::kChecked) {
    const bool is_missing = answer.outcome == Outcome::kMissing;
    test.type = is_missing ? "missing" : "starter";
    test.message = tr(is_missing ? "classroom.no-answer" : "classroom.is-starter");
  } else if (answer.code.empty()) {
    test.result = junit::Result::kPassed;
  } else {
    test.message = paint(marker.record_of(index, answer).result.explanation, false);
  }
  return test;
}

}  // namespace

void add_junit_suites(const Request& request, const Students& students, const Marker& marker, junit::Report& xml) {
  for (const Student& student : students) {
    std::vector<junit::Case> cases;
    cases.reserve(student.answers.size());
    for (size_t i = 0; i < student.answers.size(); ++i) {
      cases.push_back(junit_case(student, i, request.exercises[i], marker));
    }
    // Without a number, only the platform's ID tells namesakes apart.
    const Person& person = student.person;
    xml.add_suite(std::string(trim(person.label() + " " + (person.number.empty() ? person.platform_id : ""))), cases);
  }
}

}  // namespace runner::grading
