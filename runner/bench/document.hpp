#pragma once

#include "base/files.hpp"
#include "bench/measurements.hpp"

// The document of `bench --json`, which `bench --from` reads back.
namespace runner::bench {

void print_document(const Measurements& measurements);
// Throws Error if the file is anything else.
Measurements read_document(const fs::path& path);

}  // namespace runner::bench
