#include <cuda_runtime.h>

#include "totals.h"

struct Totals {
  // TODO: whatever one set of totals needs. Callers never see it.
};

// TODO: a kernel, and the bodies of the four functions that totals.h describes.

int totals_create(size_t length, Totals** totals) { return kTotalsBadArgument; }

int totals_add(Totals* totals, const int* values) { return kTotalsBadArgument; }

int totals_read(const Totals* totals, int* sums) { return kTotalsBadArgument; }

void totals_destroy(Totals* totals) {}
