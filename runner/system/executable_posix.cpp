#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

#include "system/executable.hpp"

namespace runner {
namespace {

std::string string_at(Elf* elf, size_t table, size_t offset) {
  const char* text = elf_strptr(elf, table, offset);
  return text != nullptr ? text : "";
}

void read_dynamic_section(Elf* elf, Elf_Data* data, size_t names, Executable& program) {
  bool has_rpath = false;
  bool has_runpath = false;
  GElf_Dyn entry;
  for (int i = 0; gelf_getdyn(data, i, &entry) != nullptr; ++i) {
    if (entry.d_tag == DT_NEEDED) program.libraries.push_back(string_at(elf, names, entry.d_un.d_val));
    has_rpath |= entry.d_tag == DT_RPATH;
    has_runpath |= entry.d_tag == DT_RUNPATH;
  }
  program.has_overriding_path = has_rpath && !has_runpath;
}

void read_imports(Elf* elf, Elf_Data* data, size_t names, Executable& program) {
  GElf_Sym symbol;
  for (int i = 0; gelf_getsym(data, i, &symbol) != nullptr; ++i) {
    if (symbol.st_shndx == SHN_UNDEF && GELF_ST_BIND(symbol.st_info) == STB_GLOBAL) {
      program.imports.push_back(string_at(elf, names, symbol.st_name));
    }
  }
}

// libcudart_static.a has the names of all errors, even in a stripped program.
bool holds_runtime(const Elf_Data& data) {
  return data.d_buf != nullptr &&
         contains({static_cast<const char*>(data.d_buf), data.d_size}, "cudaErrorInsufficientDriver");
}

std::optional<Executable> inspect(Elf* elf) {
  GElf_Ehdr header;
  size_t section_names = 0;
  if (gelf_getehdr(elf, &header) == nullptr || header.e_entry == 0 || elf_getshdrstrndx(elf, &section_names) != 0) {
    return std::nullopt;
  }
  Executable program;
  for (Elf_Scn* section = elf_nextscn(elf, nullptr); section != nullptr; section = elf_nextscn(elf, section)) {
    GElf_Shdr about;
    Elf_Data* data = elf_getdata(section, nullptr);
    if (data == nullptr || gelf_getshdr(section, &about) == nullptr) continue;
    if (about.sh_type == SHT_DYNAMIC) read_dynamic_section(elf, data, about.sh_link, program);
    if (about.sh_type == SHT_DYNSYM) read_imports(elf, data, about.sh_link, program);
    const std::string name = string_at(elf, section_names, about.sh_name);
    program.has_own_runtime |= name == ".rodata" && holds_runtime(*data);
  }
  return program;
}

}  // namespace

std::optional<Executable> inspect_executable(const fs::path& path) {
  static const bool ready = elf_version(EV_CURRENT) != EV_NONE;
  const int file = ready && is_file(path) ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : -1;
  if (file < 0) return std::nullopt;
  Elf* elf = elf_begin(file, ELF_C_READ_MMAP, nullptr);
  std::optional<Executable> program = inspect(elf);
  elf_end(elf);
  close(file);
  return program;
}

}  // namespace runner
