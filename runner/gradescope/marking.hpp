#pragma once

#include "gradescope/assignment.hpp"
#include "sandbox/sandbox.hpp"

// What runs in Gradescope's container.
namespace runner::gradescope {

// Checks each starter, which proves the tools and fills the cache. Throws Error if one does not fail as it should.
void prepare(const Assignment& assignment, const Backend& backend, const Sandbox& sandbox);

// Writes `results` again after each exercise, so that an early end costs only the later ones. False if an answer could
// not be checked.
bool mark_submission(const Assignment& assignment, const fs::path& submission, const fs::path& results,
                     const Backend& backend, const Sandbox& sandbox);

}  // namespace runner::gradescope
