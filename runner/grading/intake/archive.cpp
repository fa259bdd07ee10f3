#include "grading/intake/archive.hpp"

#include "base/error.hpp"
#include "system/system.hpp"
#include "terminal/streams.hpp"

// The child prints fields that each end in a zero byte: those of the listing, then those of each entry.
namespace runner::grading {
namespace {

constexpr size_t kListingFields = 4, kEntryFields = 5;
// An archive in good order takes a small part of this.
constexpr Limits kReaderLimits = {900, 512 * kMebibyte, 2048 * kMebibyte};

Strings fields_of(std::string_view text) {
  Strings fields;
  for (size_t end = 0; (end = text.find('\0')) != text.npos; text.remove_prefix(end + 1)) {
    fields.emplace_back(text.substr(0, end));
  }
  return fields;
}

}  // namespace

int serve_archive_reading(const Strings& arguments) {
  std::string text;
  const auto add_fields = [&text](const Strings& fields) {
    for (const std::string& field : fields) text += field + '\0';
  };
  try {
    Allowance allowance{std::stoll(arguments.at(3)), std::stoll(arguments.at(4))};
    const ArchiveListing listing = read_archive_in_this_process(arguments.at(1), arguments.at(2), allowance);
    add_fields({listing.problem, listing.reason, std::to_string(allowance.bytes), std::to_string(allowance.entries)});
    for (const ArchiveEntry& entry : listing.entries) {
      add_fields({entry.name, entry.is_folder ? "folder" : "", std::to_string(entry.time),
                  entry.file.filename().string(), entry.problem});
    }
  } catch (const fs::filesystem_error& error) {
    write_stream(Stream::kError, error.code().message());
    return kExitUnavailable;
  } catch (const std::exception&) {
    return kExitFailure;
  }
  return write_stream(Stream::kOutput, text) == WriteResult::kWritten ? kExitSuccess : kExitFailure;
}

ArchiveListing read_archive(const fs::path& archive, const fs::path& spool, Allowance& allowance) {
  ProcessOptions options;
  options.limits = kReaderLimits;
  const ProcessResult child =
      run_process({{own_executable().string(), kReadArchiveArgument, archive.string(), spool.string(),
                    std::to_string(allowance.bytes), std::to_string(allowance.entries)},
                   {}},
                  options);
  // Neither a full disk nor a full process table is the student's fault.
  if (child.ending == Ending::kNotStarted) {
    throw fs::filesystem_error("start", own_executable(), std::error_code(child.code, std::generic_category()));
  }
  if (child.ending == Ending::kExited && child.code == kExitUnavailable) {
    throw Error(kExitUnavailable, "general.file-error", {{"path", spool.string()}, {"reason", child.error}});
  }
  const Strings fields = fields_of(child.output);
  if (!child.succeeded() || fields.size() % kEntryFields != kListingFields) {
    allowance.bytes = -1;  // Nobody knows how much it wrote.
    if (child.ending != Ending::kSignalled) return {{}, "archive-too-large", ""};
    return {{}, "bad-archive", signal_name(child.code)};
  }
  ArchiveListing listing{{}, fields[0], fields[1]};
  allowance = {std::stoll(fields[2]), std::stoll(fields[3])};
  for (size_t i = kListingFields; i < fields.size(); i += kEntryFields) {
    const fs::path file = fields[i + 3].empty() ? fs::path() : spool / fields[i + 3];
    listing.entries.push_back({fields[i], !fields[i + 1].empty(), std::stoll(fields[i + 2]), file, fields[i + 4]});
  }
  return listing;
}

}  // namespace runner::grading
