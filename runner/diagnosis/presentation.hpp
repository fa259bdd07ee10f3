#pragma once

#include <nlohmann/json_fwd.hpp>

#include "diagnosis/diagnosis.hpp"
#include "terminal/streams.hpp"
#include "terminal/styled_text.hpp"

namespace runner {

Lines diagnosis_lines(const std::vector<Diagnosis>& diagnoses, int width);
// Prints nothing if there is nothing.
void print_diagnoses(Stream stream, const std::vector<Diagnosis>& diagnoses);

// The value of "matches".
nlohmann::json diagnoses_json(const std::vector<Diagnosis>& diagnoses);

// docs/LANGUAGE/troubleshooting.md, in the current language.
std::string troubleshooting_page();

}  // namespace runner
