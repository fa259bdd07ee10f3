// The steps in order, with what each needs.
#pragma once

#include <vector>

#include "step1_naive.cuh"
#include "step2_shared.cuh"
#include "step3_registers.cuh"
#include "step4_wide.cuh"
#include "step5_warp_tiles.cuh"
#include "step6_pipeline.cuh"
#include "step7_bulk.cuh"

// [steps]
const std::vector<Step<float>> kSteps = {
    {"1 naive", naive::launch},
    {"2 shared tiles", shared_tiles::launch},
    {"3 registers", registers::launch},
    {"4 wide loads", launch_wide, /*multiple=*/4},
    {"5 warp tiles", launch_warp_tiles, /*multiple=*/4},
    {"6 cp.async", pipeline::launch, /*multiple=*/4, Target::kSm80},
    {"7 bulk copies", bulk::launch, /*multiple=*/4, Target::kSm90},
};
// [/steps]
