// __half and __nv_bfloat16 for host code that has no CUDA headers. They round to the nearest value, ties to even.
// Built-in functions stand for <cmath>, which would slow the compile of every judge.
#pragma once

#include <cstdint>

namespace judge {

template <int kFractionBits>
struct SmallFloat {
  static constexpr int kOne = 1 << kFractionBits;
  static constexpr int kInfinity = 0x7fff & -kOne;
  static constexpr int kLeastExponent = 2 - (1 << (14 - kFractionBits));

  std::uint16_t bits = 0;

  SmallFloat() = default;
  SmallFloat(double value) {
    const double size = __builtin_fabs(value);
    double magnitude = size == size ? kInfinity : 0x7fff;
    if (size < __builtin_huge_val()) {
      const int exponent = size < __builtin_ldexp(1.0, kLeastExponent) ? kLeastExponent : __builtin_ilogb(size);
      // The leading one, and any carry out of the fraction, add to the exponent's field.
      const double rounded = __builtin_nearbyint(__builtin_ldexp(size, kFractionBits - exponent));
      magnitude = __builtin_fmin(magnitude, (exponent - kLeastExponent) * kOne + rounded);
    }
    bits = static_cast<std::uint16_t>((__builtin_copysign(1.0, value) < 0 ? 0x8000 : 0) | static_cast<int>(magnitude));
  }

  operator double() const {
    const int magnitude = bits & 0x7fff, field = magnitude / kOne, fraction = magnitude % kOne;
    double size = field == 0 ? __builtin_ldexp(fraction, kLeastExponent - kFractionBits)
                             : __builtin_ldexp(kOne + fraction, field - 1 + kLeastExponent - kFractionBits);
    if (magnitude >= kInfinity) size = fraction == 0 ? __builtin_huge_val() : __builtin_nan("");
    return (bits & 0x8000) != 0 ? -size : size;
  }
};

using Half = SmallFloat<10>;
using Bfloat16 = SmallFloat<7>;

}  // namespace judge
