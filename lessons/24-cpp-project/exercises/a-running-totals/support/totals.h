// Running totals that stay on the GPU. Callers need nothing of CUDA.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct Totals;

// A function that returns int gives 0 for success, this for a null pointer or a length of 0, or CUDA's error code.
enum { kTotalsBadArgument = -1 };

// Makes `length` totals, all 0, and stores their handle in *totals.
int totals_create(size_t length, struct Totals** totals);

// Adds values[i] to total i. `values` is in host memory.
int totals_add(struct Totals* totals, const int* values);

// Copies the totals to `sums`, in host memory.
int totals_read(const struct Totals* totals, int* sums);

// Frees everything. A null handle is allowed.
void totals_destroy(struct Totals* totals);

#ifdef __cplusplus
}
#endif
