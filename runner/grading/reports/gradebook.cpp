#include "grading/csv.hpp"
#include "grading/reports/reports.hpp"
#include "text/encoding.hpp"

namespace runner::grading {

std::string gradebook(const Request& request, const ClassReport& report) {
  constexpr const char* kLateCells[] = {"", "no", "yes"};
  Strings header = {"student"};
  for (const Exercise& exercise : request.exercises) header.push_back(exercise.id);
  append(header, {"total", "student_number", "platform_id", "late", "submitted", "nvcc", "notes"});
  // Without the mark, Excel reads UTF-8 as GBK.
  std::string text = std::string(kByteOrderMark) + join(header, ",") + "\r\n";
  for (const Student& student : report.students) {
    Strings row = {text_cell(student.person.name)}, notes;
    for (const Answer& answer : student.answers) {
      row.push_back(answer.outcome == Outcome::kUnchecked ? "" : format_mark(answer.mark));
    }
    for (const Note& note : student.notes) {
      if (!note.is_minor()) notes.push_back(note.path.empty() ? note.message : note.path + ": " + note.message);
    }
    const auto total = total_of(student);
    append(row, {total ? format_mark(*total) : "", text_cell(student.person.number),
                 text_cell(student.person.platform_id), kLateCells[static_cast<size_t>(student.lateness)],
                 student.handed_in ? "yes" : "no", "V" + report.nvcc, text_cell(join(notes, " "))});
    text += join(row, ",") + "\r\n";
  }
  return text;
}

}  // namespace runner::grading
