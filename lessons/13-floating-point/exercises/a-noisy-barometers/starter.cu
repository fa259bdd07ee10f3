// The check launches a thread for each sensor, rounded up to whole blocks.
// `readings` has a row for each of the `samples` moments, and a column for each sensor.
__global__ void find_variances(const float* readings, int samples, int sensors, float* variances) {
  const int sensor = blockIdx.x * blockDim.x + threadIdx.x;
  if (sensor >= sensors) return;

  float sum = 0.0F;
  float squares = 0.0F;
  for (int k = 0; k < samples; ++k) {
    const float reading = readings[k * sensors + sensor];
    sum += reading;
    squares += reading * reading;
  }
  const float mean = sum / samples;
  variances[sensor] = squares / samples - mean * mean;
}
