// The library's public header. Any C or C++ compiler can read it: it says nothing of CUDA.
#pragma once

#include <stddef.h>

// [export]
// Only functions marked SMOOTH_API can be called from outside the library.
#if !defined(_WIN32)
#define SMOOTH_API __attribute__((visibility("default")))
#elif defined(SMOOTH_BUILDING_DLL)
#define SMOOTH_API __declspec(dllexport)
#else
#define SMOOTH_API
#endif
// [/export]

// [interface]
#ifdef __cplusplus
extern "C" {
#endif

// Sets out[i] to the mean of in[i - radius] to in[i + radius], leaving out what lies past either end.
// Both arrays are in host memory. Returns 0, or an error code for smooth_error_text().
SMOOTH_API int smooth(const float* in, float* out, size_t count, int radius);

SMOOTH_API const char* smooth_error_text(int code);

#ifdef __cplusplus
}
#endif
// [/interface]
