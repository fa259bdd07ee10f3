#pragma once

#include "emulator/device/handles.hpp"
#include "emulator/libraries/cublas/numbers.hpp"
#include "emulator/libraries/services.hpp"

// What the exported cublas* functions share. Device pointers are declared as u64.
#define CUBLAS_API extern "C" [[gnu::visibility("default")]]

namespace emu::cublas {

// Has the values of cublasStatus_t.
enum class Status : int {
  success = 0,
  not_initialized = 1,
  invalid_value = 7,
  mapping_error = 11,
  execution_failed = 13,
  not_supported = 15,
};

struct Refusal {
  Status status;
};

inline void check(bool condition, Status status = Status::invalid_value) {
  if (!condition) throw Refusal{status};
}

// What a cublasHandle_t means.
struct Context {
  u64 stream = 0;
  int device_pointers = 0, math_mode = 0, atomics_mode = 0, multiprocessor_target = 0;
};

Handles<Context>& contexts();

// The letters that BLAS has for cuBLAS's enumerations. They refuse any other value.
char operation_letter(int operation);
char triangle_letter(int fill_mode);
char diagonal_letter(int diagonal);
char side_letter(int side);

// Stored by columns.
struct Matrix {
  DataType type;
  u64 address;
  int rows, columns;
  s64 pitch;          // in elements
  char triangle = 0;  // 'U' or 'L' if only that part is used
  char diagonal = 'N';

  const std::byte* read(DeviceBytes& memory) const { return use(memory, AccessKind::read); }
  std::byte* write(DeviceBytes& memory) const { return use(memory, AccessKind::write); }
  std::byte* update(DeviceBytes& memory, bool reads = true) const;
  u64 offset_of(s64 row, s64 column) const { return (row + column * pitch) * size_of(type); }

 private:
  std::byte* use(DeviceBytes& memory, AccessKind kind) const;
};

// An alpha or a beta, which BLAS can take by reference.
struct Factor {
  alignas(double) std::array<std::byte, sizeof(Number)> bytes{};
  Number value;

  static Factor of(DataType type, Number value);
  bool is_zero() const { return value == 0.0; }
};

// A factor that was read from the host at the call, or else is read from the device in stream order.
using Scalar = std::function<Factor(DeviceBytes&)>;

struct Call {
  const char* name;
  DataType type;
  Context& context;

  // These refuse a negative size, or a pitch shorter than a column.
  Matrix matrix(u64 address, int rows, int columns, int pitch) const;
  // A matrix that has this size after `operation`.
  Matrix operand(u64 address, char operation, int rows, int columns, int pitch) const;
  Matrix triangle(u64 address, char which, char diagonal, int size, int pitch) const;

  Matrix vector(u64 address, int count, int step) const { return {type, address, 1, count, std::abs(s64{step})}; }
  Scalar scalar(const void* pointer, DataType scalar_type) const;
  Scalar scalar(const void* pointer) const { return scalar(pointer, type); }
  void queue(LibraryServices::Work work, bool wait = false) const;
  // Stores what `compute` returns where the pointer mode says, and waits for it if that is on the host.
  void answer(void* result, DataType result_type, std::function<Number(DeviceBytes&)> compute) const;
};

Status serve(const char* name, DataType type, u64 handle, const std::function<void(const Call&)>& body);

template <const char* kName, DataType kType, auto kBody>
struct Routine;

template <const char* kName, DataType kType, class... Arguments, void (*kBody)(const Call&, Arguments...)>
struct Routine<kName, kType, kBody> {
  static Status run(u64 handle, Arguments... arguments) {
    return serve(kName, kType, handle, [&](const Call& call) { kBody(call, arguments...); });
  }
};

}  // namespace emu::cublas

// Exports `body(call, arguments...)` as cublas<name><suffix>(handle, arguments...).
#define CUBLAS_ROUTINE(name, suffix, type, body)                                           \
  static constexpr char k##name[] = "cublas" #name;                                        \
  using name##Routine = emu::cublas::Routine<k##name, DataType::type, body>;               \
  extern "C" decltype(&name##Routine::run) resolve_##name() { return name##Routine::run; } \
  CUBLAS_API decltype(name##Routine::run) cublas##name##suffix __attribute__((ifunc("resolve_" #name)))

#define CUBLAS_REAL(name, suffix, body)       \
  CUBLAS_ROUTINE(S##name, suffix, f32, body); \
  CUBLAS_ROUTINE(D##name, suffix, f64, body)

#define CUBLAS_COMPLEX(name, suffix, body)    \
  CUBLAS_ROUTINE(C##name, suffix, c32, body); \
  CUBLAS_ROUTINE(Z##name, suffix, c64, body)

#define CUBLAS_ALL(name, suffix, body) \
  CUBLAS_REAL(name, suffix, body);     \
  CUBLAS_COMPLEX(name, suffix, body)
