#pragma once

#include "emulator/decode/instruction.hpp"
#include "emulator/ptx/type.hpp"

namespace emu {

// The fast load or store for CPUs with AVX2; null on others. On a miss it calls the Handler at `detail`.
Handler avx2_memory_handler(ptx::Type element, unsigned count, bool is_load, bool wide_address, Space space);

}  // namespace emu
