// Times the steps beside cuBLAS, with sums in FP32 on both sides. `runner bench 27` builds and runs this.

#include "../../common/bench/multiplies.cuh"
#include "steps.cuh"

int main(int argc, char** argv) {
  // Two sums that are nearly equal may round to neighbouring BF16 values.
  return bench::run_multiplies<Bf16>({kSteps, "cublas-bf16", bench::bf16_multiply_adds, 2e-6, 1.0 / 128}, argc, argv);
}
