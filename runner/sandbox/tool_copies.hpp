#pragma once

#include <optional>

#include "sandbox/view.hpp"

namespace runner::sandbox {

// The outermost part of a real path that its mode closes to other users: /root, for a file below it.
std::optional<fs::path> closed_part(const fs::path& path);

// A job's user cannot reach tools under /root, and their modes are the teacher's to choose. So it gets copies, which
// are not hard links because making one changes the original's stamp.
class ToolCopies {
 public:
  // For bubblewrap, which makes its own folders on the way to each place.
  void copy_unreadable(const View& view);
  void copy_unreachable(const View& view);

  // Its copy, if it has one.
  fs::path source_of(const fs::path& place) const;
  // An argument or a variable's value, with its paths leading to the copies.
  std::string redirect(const std::string& text) const;

 private:
  fs::path make_room_for(const fs::path& original);
  void copy(const fs::path& original);

  std::optional<ScratchFolder> folder_;
  std::set<fs::path> copied_;
  std::set<fs::path> closed_;
};

}  // namespace runner::sandbox
