#include "sandbox/tool_copies.hpp"

#include <algorithm>

#include "system/interrupt.hpp"

namespace runner::sandbox {
namespace {

constexpr auto kOpenToAll = static_cast<fs::perms>(0755);

bool others_may(const fs::path& path, fs::perms right) {
  std::error_code ignored;
  return (fs::status(path, ignored).permissions() & right) != fs::perms::none;
}

bool starts_a_path(std::string_view before) {
  return before.empty() || std::string_view(":=, \"'").find(before.back()) != before.npos || before.ends_with("-L") ||
         before.ends_with("-I");
}

}  // namespace

std::optional<fs::path> closed_part(const fs::path& path) {
  fs::path part;
  for (const fs::path& name : path) {
    part /= name;
    if (!others_may(part, is_folder(part) ? fs::perms::others_exec : fs::perms::others_read)) return part;
  }
  return std::nullopt;
}

fs::path ToolCopies::make_room_for(const fs::path& original) {
  if (!folder_) fs::permissions(folder_.emplace().path(), fs::perms::others_exec, fs::perm_options::add);
  fs::path room = folder_->path();
  for (const fs::path& name : original.parent_path().relative_path()) {
    if (fs::create_directory(room /= name)) fs::permissions(room, kOpenToAll);
  }
  return room / original.filename();
}

void ToolCopies::copy(const fs::path& original) {
  throw_if_interrupted();
  const fs::path twin = make_room_for(original);
  const fs::file_status status = fs::symlink_status(original);
  if (fs::is_directory(status)) {
    fs::create_directory(twin);
    fs::permissions(twin, kOpenToAll);
    for (const fs::path& part : list_folder(original)) copy(part);
  } else if (fs::exists(fs::symlink_status(twin))) {
    return;
  } else if (fs::is_symlink(status)) {
    const fs::path target = fs::read_symlink(original);
    // A relative link that leaves the closed folder would not find its target from the copy.
    const bool leaves = !closed_.empty() && !closed_part(resolved(original));
    fs::create_symlink(leaves ? resolved(original).string() : redirect(target.string()), twin);
  } else if (fs::is_regular_file(status)) {
    try {
      if (const std::string script = script_text(original); !script.empty()) {
        write_file(twin, redirect(script));
      } else {
        fs::copy_file(original, twin);
      }
    } catch (const fs::filesystem_error&) {
      fs::remove(twin);  // or the next job would take the part for the whole
      throw;
    }
    fs::permissions(twin, kOpenToAll);
  }
}

void ToolCopies::copy_unreadable(const View& view) {
  for (const fs::path& place : view.places) {
    if (copied_.contains(place) || others_may(place, fs::perms::others_read)) continue;
    copy(place);
    copied_.insert(place);
  }
}

void ToolCopies::copy_unreachable(const View& view) {
  Paths wanted;
  const auto consider = [&](const fs::path& path, const fs::path& way) {
    if (const auto closed = copied_.contains(path) ? std::nullopt : closed_part(way)) {
      closed_.insert(*closed);
      wanted.push_back(path);
    }
  };
  for (const fs::path& place : view.places) consider(place, place);
  for (const auto& [link, target] : view.links) consider(link, link.parent_path());
  for (const fs::path& path : wanted) {
    copy(path);
    copied_.insert(path);
  }
}

fs::path ToolCopies::source_of(const fs::path& place) const {
  return folder_ && copied_.contains(place) ? folder_->path() / place.relative_path() : place;
}

std::string ToolCopies::redirect(const std::string& text) const {
  if (!folder_) return text;
  const auto is_closed = [this](const fs::path& path) {
    return std::ranges::any_of(closed_, [&path](const fs::path& closed) { return lies_in(path, closed); });
  };
  // Such as /usr/local/cuda/bin/nvcc, where /usr/local/cuda is a link into /root.
  const bool leads_inside = text.starts_with('/') && !is_closed(text) && is_closed(resolved(text));
  const std::string whole = leads_inside ? resolved(text).string() : text;
  std::string result;
  for (size_t at = 0; at < whole.size(); ++at) {
    if (whole[at] == '/' && starts_a_path({whole.data(), at}) &&
        (is_closed(whole.substr(at)) || is_closed(whole.substr(at, whole.find_first_of(":\"'\n", at) - at)))) {
      result += folder_->path().string();
    }
    result += whole[at];
  }
  return result;
}

}  // namespace runner::sandbox
