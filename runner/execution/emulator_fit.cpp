#include "execution/emulator_fit.hpp"

#include <algorithm>
#include <cctype>

#include "system/layout.hpp"
#include "text/messages.hpp"
#include "text/unicode.hpp"

namespace runner {
namespace {

struct AbsentLibrary {
  std::string_view file_prefix, function_prefix;
  const char* name;
};

// These talk to the driver themselves, and would fail with a puzzling code or be handed the emulator's pointers.
constexpr AbsentLibrary kAbsentLibraries[] = {{"libcufft", "cufft", "cuFFT"},
                                              {"libcusolver", "cusolver", "cuSOLVER"},
                                              {"libcusparse", "cusparse", "cuSPARSE"},
                                              {"libcublasLt", "cublasLt", "cuBLASLt"},
                                              {"libcudnn", "cudnn", "cuDNN"},
                                              {"libcutensor", "cutensor", "cuTENSOR"},
                                              {"libnpp", "npp", "NPP"},
                                              {"libnvjpeg", "nvjpeg", "nvJPEG"},
                                              {"libnccl", "nccl", "NCCL"},
                                              {"libcuda.so", "cu", "CUDA Driver API"}};

const std::string* find_library(const Executable& program, std::string_view prefix) {
  const auto found =
      std::ranges::find_if(program.libraries, [prefix](const std::string& name) { return name.starts_with(prefix); });
  return found != program.libraries.end() ? &*found : nullptr;
}

// "cu" alone would also match cudaMalloc and curl_easy_init.
bool belongs_to(std::string_view function, const AbsentLibrary& library) {
  if (!function.starts_with(library.function_prefix)) return false;
  return library.function_prefix != "cu" ||
         (function.size() > 2 && std::isupper(static_cast<unsigned char>(function[2])) != 0);
}

}  // namespace

std::string emulator_obstacle(const Executable& program) {
  for (const AbsentLibrary& library : kAbsentLibraries) {
    if (find_library(program, library.file_prefix) == nullptr) continue;
    for (const std::string& function : program.imports) {
      if (belongs_to(function, library)) {
        return tr("run.absent-library", {{"library", library.name}, {"function", printable(function)}});
      }
    }
  }
  const std::string* runtime = find_library(program, "libcudart.so");
  if (runtime == nullptr) return program.has_own_runtime ? tr("run.static-runtime") : "";
  return is_file(emulator_folder() / *runtime) ? "" : tr("run.other-runtime", {{"library", printable(*runtime)}});
}

std::vector<fs::path> libraries_to_preload(const Executable& program) {
  std::vector<fs::path> libraries;
  if (!program.has_overriding_path) return libraries;
  for (const std::string& name : program.libraries) {
    if (!contains(name, "/") && is_file(emulator_folder() / name)) libraries.push_back(emulator_folder() / name);
  }
  return libraries;
}

}  // namespace runner
