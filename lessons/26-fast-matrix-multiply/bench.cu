// Times the steps beside cuBLAS, with no TF32 on either side. `runner bench 26` builds and runs this.

#include "../../common/bench/multiplies.cuh"
#include "steps.cuh"

int main(int argc, char** argv) {
  // The tolerance is too tight for TF32.
  return bench::run_multiplies<float>({kSteps, "cublas-fp32", bench::fp32_multiply_adds, 5e-7, 0}, argc, argv);
}
