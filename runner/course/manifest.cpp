#include "course/manifest.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "course/own_courses.hpp"
#include "text/encoding.hpp"

namespace runner {
namespace {

using nlohmann::json;
constexpr int kManifestVersion = 1;
constexpr size_t kLargestManifest = 1 << 20;

class Manifest {
 public:
  explicit Manifest(const fs::path& path) : name_(display_path(path)) {
    try {
      document_ = json::parse(to_utf8(read_file(path, kLargestManifest).value_or("")));
    } catch (const json::exception& error) {
      throw Error(kExitFailure, "course.manifest-not-json", {{"path", name_}, {"detail", error.what()}});
    }
  }

  // `field` is a path such as "title/en". Without a `fallback` the field is required.
  template <typename Value>
  Value get(const std::string& field, const std::optional<Value>& fallback = std::nullopt) const {
    try {
      const json::json_pointer pointer("/" + field);
      return fallback && !document_.contains(pointer) ? *fallback : document_.at(pointer).get<Value>();
    } catch (const json::exception&) {
      reject(field);
    }
  }

  bool has(const std::string& field) const { return document_.contains(field); }

  Strings list(const std::string& field) const { return get<Strings>(field, Strings()); }

  [[noreturn]] void reject(const std::string& field) const {
    throw Error(kExitFailure, "course.manifest-bad-field", {{"path", name_}, {"field", replace_all(field, "/", ".")}});
  }

  const std::string& name() const { return name_; }

 private:
  std::string name_;
  json document_;
};

ExpectedOutput expected_output(const Manifest& manifest, const std::string& field) {
  const std::string prefix = field + "/";
  // A misspelt expectation would be a check that cannot fail.
  for (const auto& [name, list] :
       manifest.get<std::map<std::string, Strings>>(field, std::map<std::string, Strings>())) {
    if (name != "lines" && name != "ordered" && name != "patterns") manifest.reject(prefix + name);
  }
  const Strings patterns = manifest.list(prefix + "patterns");
  for (const std::string& pattern : patterns) {
    if (!is_valid_pattern(pattern)) manifest.reject(prefix + "patterns");
  }
  return {manifest.list(prefix + "lines"), manifest.list(prefix + "ordered"), patterns};
}

Translated translated_field(const Manifest& manifest, const std::string& field, bool needs_both) {
  if (needs_both) return {manifest.get<std::string>(field + "/en"), manifest.get<std::string>(field + "/zh")};
  Translated text =
      in_either_language(manifest.get<std::string>(field + "/en", ""), manifest.get<std::string>(field + "/zh", ""));
  if (text.en.empty()) manifest.reject(field);
  return text;
}

void fill(Lesson& lesson, const Manifest& manifest) {
  if (const int version = manifest.get<int>("version"); version != kManifestVersion) {
    throw Error(kExitFailure, "course.manifest-version", {{"path", manifest.name()}, {"version", version}});
  }
  const bool needs_both = !is_own_course(course_of(lesson.folder));
  lesson.title = translated_field(manifest, "title", needs_both);
  lesson.summary = translated_field(manifest, "summary", needs_both);
  for (const std::string& source : manifest.list("sources")) lesson.sources.push_back(lesson.folder / source);
  if (lesson.sources.empty()) manifest.reject("sources");
  lesson.rdc = manifest.get<bool>("rdc", false);
  lesson.sm_90a = manifest.get<bool>("sm_90a", false);
  lesson.libraries = manifest.list("libraries");
  for (const std::string& source : manifest.list("bench/sources")) {
    lesson.bench_sources.push_back(lesson.folder / source);
  }
  lesson.bench_peers = manifest.get<std::string>("bench/peers", "");
  if (!lesson.bench_peers.empty() && lesson.bench_peers != "cub" && lesson.bench_peers != "cublas") {
    manifest.reject("bench/peers");
  }
  lesson.output = expected_output(manifest, "output");
  if (manifest.has("pytorch")) {
    lesson.pytorch_script = lesson.folder / manifest.get<std::string>("pytorch/script");
    if (!is_file(lesson.pytorch_script)) manifest.reject("pytorch/script");
    lesson.pytorch_output = expected_output(manifest, "pytorch/output");
  }
}

}  // namespace

void read_manifest(Lesson& lesson) {
  try {
    fill(lesson, Manifest(lesson.folder / kManifestName));
  } catch (const Error& error) {
    lesson.problem = error.what();
  }
}

}  // namespace runner
