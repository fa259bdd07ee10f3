#include "sandbox/view.hpp"

#include <algorithm>

#include "system/system.hpp"

namespace runner::sandbox {
namespace {

constexpr int kMostLinks = 40;

bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool is_link(const fs::path& path) {
  std::error_code ignored;
  return fs::is_symlink(path, ignored);
}

// Not share/, where this project's solutions are installed, nor src/, etc/ or anything of a user's own.
bool holds_tools(const std::string& name) {
  static const std::set<std::string> names = {"bin", "lib", "lib64", "libexec", "include", "nvvm", "targets"};
  return names.contains(name) || name.ends_with("-linux-gnu");
}

class ViewBuilder {
 public:
  explicit ViewBuilder(const Paths& secrets) {
    for (const fs::path& secret : secrets) secrets_.push_back(resolved(secret));
  }

  void add(const fs::path& path) {
    if (is_present(path)) add_without_secrets(follow(fs::absolute(path), 0));
  }

  void add_installation(const fs::path& prefix) {
    for (const fs::path& part : list_folder(prefix)) {
      if (holds_tools(part.filename().string()) && is_folder(part)) add(part);
    }
  }

  void add_tool(const fs::path& tool) {
    if (is_folder(tool / "bin")) return add_installation(tool);
    add(tool);
    if (tool.filename() == "gcc") add(tool.parent_path() / "g++");  // nvcc links with that
    // A wrapper script names the compilers that it starts.
    const std::string script = script_text(tool);
    Strings words = split(script, " \t\r\n\"'=:");
    append(words, split(script, "\"'"));  // in quotes, a path may hold spaces
    for (const fs::path named : words) {
      for (const fs::path& program : {named, named / "gcc", named / "g++"}) {
        if (named.is_absolute() && is_executable(program) && wrapped_.insert(program).second) add_tool(program);
      }
    }
    // A compiler needs the rest of its installation; a script in ~/bin does not need the teacher's other scripts.
    const fs::path folder = resolved(tool).parent_path();
    if (is_file(tool) && folder.filename() == "bin" && folder.parent_path() != resolved(variable("HOME"))) {
      add_installation(folder.parent_path());
    }
  }

  View finish() {
    View view;
    const auto is_shown = [&view](const fs::path& path) {
      return std::ranges::any_of(view.places, [&path](const fs::path& place) { return lies_in(path, place); });
    };
    for (const fs::path& place : found_.places) {  // a folder comes before its content
      if (!is_shown(place)) view.places.insert(place);
    }
    for (const auto& link : found_.links) {
      if (!is_shown(link.first)) view.links.insert(link);
    }
    return view;
  }

 private:
  // The real path. Tools find their parts by the paths that they were given, so the links on the way are kept.
  fs::path follow(const fs::path& path, int depth) {
    fs::path real;
    for (const fs::path& name : path) {
      if (name == "." || name.empty()) continue;
      real = name == ".." ? real.parent_path() : real / name;
      if (!is_link(real) || depth == kMostLinks) continue;
      const fs::path target = found_.links[real] = fs::read_symlink(real);
      real = follow(real.parent_path() / target, depth + 1);
    }
    return real;
  }

  void add_without_secrets(const fs::path& place) {
    if (std::ranges::count(secrets_, place) != 0) return;
    if (is_link(place)) {
      found_.links[place] = fs::read_symlink(place);
    } else if (std::ranges::none_of(secrets_, [&place](const fs::path& secret) { return lies_in(secret, place); })) {
      found_.places.insert(place);
    } else {
      for (const fs::path& part : list_folder(place)) add_without_secrets(part);
    }
  }

  Paths secrets_;
  std::set<fs::path> wrapped_;
  View found_;
};

Paths those_present(Paths paths) {
  std::erase_if(paths, [](const fs::path& path) { return !is_present(path); });
  return paths;
}

}  // namespace

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

std::string script_text(const fs::path& file) {
  constexpr size_t kLongestWrapper = 4096;
  const std::string text = read_file(file, kLongestWrapper).value_or("");
  return text.starts_with("#!") && text.size() < kLongestWrapper ? text : "";
}

bool View::shows_some_of(const fs::path& folder) const {
  const fs::path real = resolved(folder);
  const auto offers = [&real](const fs::path& path) { return lies_in(real, path) || path.parent_path() == real; };
  return folder.is_absolute() && (std::ranges::any_of(places, offers) ||
                                  std::ranges::any_of(links, [&](const auto& link) { return offers(link.first); }));
}

View view_of(const Paths& tools, const Paths& secrets) {
  ViewBuilder builder(secrets);
  for (const char* prefix : {"/", "/usr", "/usr/local"}) builder.add_installation(prefix);
  for (const char* path : {"/etc/ld.so.cache", "/etc/alternatives", "/etc/nvcc.profile"}) builder.add(path);
  for (const fs::path& tool : tools) builder.add_tool(tool);
  return builder.finish();
}

Paths devices(bool for_gpu) {
  Paths paths = {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"};
  if (!for_gpu) return those_present(paths);
  paths.emplace_back("/dev/dxg");  // WSL2
  for (const fs::path& device : list_folder("/dev")) {
    if (device.filename().string().starts_with("nvidia")) paths.push_back(device);
  }
  return those_present(paths);
}

Paths kernel_files(bool for_gpu) {
  Paths paths = {"/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"};
  if (for_gpu) {
    paths.back() = "/sys/devices";
    paths.insert(paths.end(),
                 {"/sys/bus/pci", "/sys/module", "/proc/driver", "/proc/devices", "/proc/modules", "/proc/sys/vm"});
  }
  return those_present(paths);
}

}  // namespace runner::sandbox
