#pragma once

#include "exercise/launcher.hpp"
#include "sandbox/tool_copies.hpp"

namespace runner::sandbox {

// The words before the warden's own, so that it is the first process of new namespaces. It needs bubblewrap 0.4.
Strings bubblewrap_command(const fs::path& bwrap, const View& view, const ToolCopies& copies, const UntrustedJob& job,
                           bool as_root);

}  // namespace runner::sandbox
