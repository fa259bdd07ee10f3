// The sizes that steps 3 to 7 share.
#pragma once

#include "../../common/multiply_steps.cuh"

// [sizes]
constexpr int kTile = 128;     // A block computes kTile by kTile elements of C,
constexpr int kOwn = 8;        // and each of its threads kOwn by kOwn of them.
constexpr int kThreads = 256;  // (kTile / kOwn) squared
constexpr int kDepth = 16;     // A slice is this many values of k.
// [/sizes]

inline dim3 grid_for(Product<float> p) { return dim3(groups_of(kTile, p.n), groups_of(kTile, p.m)); }
