#include "sandbox/confined_launcher.hpp"

#include "sandbox/bubblewrap.hpp"
#include "sandbox/machine.hpp"
#include "sandbox/orders.hpp"
#include "system/layout.hpp"
#include "system/system.hpp"
#include "text/messages.hpp"

namespace runner::sandbox {
namespace {

// The warden's clock stops while a job waits for a core. One that waits this many times its limit is given up.
constexpr double kPatience = 20;
constexpr double kLeastPatienceSeconds = 60;
constexpr uint64_t kRoomForOwnersTasks = 4096;
constexpr uint64_t kFullDiskBytes = 16 * kMebibyte;

// They choose the compiler, the libraries and the GPU. No other variable of the teacher's gets in.
constexpr const char* kInheritedVariables[] = {"PATH",
                                               "LD_LIBRARY_PATH",
                                               "NVCC_CCBIN",
                                               "NVCC_PREPEND_FLAGS",
                                               "NVCC_APPEND_FLAGS",
                                               "CUDA_EMULATOR_BLAS",
                                               "CUDA_VISIBLE_DEVICES",
                                               "CUDA_DEVICE_ORDER"};

std::map<std::string, std::string> environment_of(const UntrustedJob& job, const View& view) {
  auto environment = job.command.environment;
  for (const char* name : kInheritedVariables) {
    if (const auto value = find_variable(name)) environment.emplace(name, *value);
  }
  // A copy of a program cannot follow its own path to the libraries that the set-up script installed.
  if (const fs::path libraries = private_toolchain_folder() / "tools" / "lib"; is_folder(libraries)) {
    environment["LD_LIBRARY_PATH"] += ":" + libraries.string();
  }
  for (const char* name : {"PATH", "LD_LIBRARY_PATH"}) {
    Strings folders = split(environment[name], ":");
    std::erase_if(folders,
                  [&](const fs::path& one) { return !lies_in(one, job.writable) && !view.shows_some_of(one); });
    if (name == std::string("PATH")) append(folders, {"/usr/bin", "/bin"});
    environment[name] = join_search_path(folders);
  }
  // OpenBLAS would start a thread for each core, and ccache would want a folder.
  environment.insert({{"HOME", job.writable.string()},
                      {"TMPDIR", job.writable.string()},
                      {"LANG", "C.UTF-8"},
                      {"OPENBLAS_NUM_THREADS", "1"},
                      {"CCACHE_DISABLE", "1"}});
  return environment;
}

// The check reaches tools with awkward paths through links in the job's folder.
void redirect_links(const fs::path& folder, const ToolCopies& copies) {
  for (const fs::path& link : list_folder(folder)) {
    if (!fs::is_symlink(link)) continue;
    const std::string target = copies.redirect(fs::read_symlink(link).string());
    fs::remove(link);
    fs::create_symlink(target, link);
  }
}

// Turns the warden's own ending into the job's.
void apply_report(const std::string& report, ProcessResult& result) {
  if (result.ending == Ending::kOutputLimit) return;
  if (result.ending == Ending::kTimeLimit) throw std::runtime_error(tr("sandbox.reason-too-busy"));
  if (result.ending == Ending::kNotStarted) {
    throw std::system_error(result.code, std::generic_category(), warden_program().string());
  }
  static const std::map<std::string, Ending> endings = {{outcome::kExited, Ending::kExited},
                                                        {outcome::kSignalled, Ending::kSignalled},
                                                        {outcome::kTime, Ending::kTimeLimit},
                                                        {outcome::kMemory, Ending::kMemoryLimit}};
  const std::string word = report.substr(0, report.find(' '));
  const std::string rest(trim(report.substr(word.size())));
  if (word == outcome::kFailed) throw std::runtime_error(rest);
  if (!endings.contains(word)) {
    const std::string said(trim(result.error.empty() ? result.output : result.error));
    throw std::runtime_error(said.empty() ? tr("sandbox.reason-no-report") : said);
  }
  result.ending = endings.at(word);
  result.code = parse_integer(rest).value_or(0);
}

void excuse_for_shortage(const UntrustedJob& job, const ProcessResult& result, uint64_t shortages_before) {
  const bool was_killed = result.ending == Ending::kSignalled && signal_name(result.code) == "SIGKILL";
  // A compiler whose child was killed just fails.
  if (result.succeeded() || (result.ending != Ending::kExited && !was_killed)) return;
  if (memory_shortage_count() != shortages_before) throw std::runtime_error(tr("sandbox.reason-no-memory"));
  if (fs::space(job.writable).available < kFullDiskBytes) {
    throw std::runtime_error(tr("sandbox.reason-no-space", {{"folder", job.writable.parent_path().string()}}));
  }
}

}  // namespace

fs::path warden_program() { return emulator_folder() / kWardenName; }

ConfinedLauncher::ConfinedLauncher(Confinement confinement, SandboxRequest request, fs::path bwrap)
    : confinement_(confinement),
      request_(std::move(request)),
      bwrap_(std::move(bwrap)),
      changes_user_(can_change_user()) {}

const View& ConfinedLauncher::view_for(const UntrustedJob& job) {
  if (const auto known = views_.find(job.readable); known != views_.end()) return known->second;
  Paths tools = job.readable;
  tools.insert(tools.end(), request_.tools.begin(), request_.tools.end());
  View view = view_of(tools, request_.secrets);
  if (confinement_ != Confinement::kBubblewrap) {
    copies_.copy_unreachable(view);
  } else if (changes_user_) {
    copies_.copy_unreadable(view);
  }
  return views_[job.readable] = std::move(view);
}

Strings ConfinedLauncher::orders_for(const UntrustedJob& job, const View& view, uint32_t user) const {
  Strings orders;
  const auto add = [&orders](const char* name, const std::string& value) { append(orders, {name, value}); };
  const SandboxLimits& limits = request_.limits;
  const bool counts_job_alone = changes_user_ || counts_processes_by_namespace();
  add(order::kFolder, job.writable.string());
  add(order::kStartIn, job.options.folder.empty() ? job.writable.string() : job.options.folder);
  add(order::kUser, std::to_string(user));
  add(order::kGpu, job.needs_gpu ? "1" : "0");
  add(order::kSeconds, std::to_string(job.options.limits.seconds));
  add(order::kCpuSeconds, std::to_string(job.cpu_seconds));
  add(order::kMemory, std::to_string(job.options.limits.memory_bytes));
  add(order::kDisk, std::to_string(limits.disk_bytes));
  add(order::kFiles, std::to_string(limits.files));
  add(order::kTasks, std::to_string(limits.tasks + (counts_job_alone ? 0 : kRoomForOwnersTasks)));
  for (const auto& [name, value] : environment_of(job, view))
    add(order::kVariable, name + "=" + copies_.redirect(value));
  if (confinement_ == Confinement::kUserAndLandlock) {
    for (const fs::path& place : view.places) add(order::kRead, copies_.source_of(place).string());
    for (const fs::path& file : kernel_files(job.needs_gpu)) add(order::kRead, file.string());
    for (const fs::path& device : devices(job.needs_gpu)) add(order::kDevice, device.string());
  } else if (confinement_ == Confinement::kUser) {
    for (const fs::path& folder : open_folders()) add(order::kOpenFolder, folder.string());
  }
  return orders;
}

Command ConfinedLauncher::command_for(const UntrustedJob& job, const View& view, uint32_t user,
                                      const fs::path& report) const {
  Strings words = {warden_program().string(), kReportTo, report.string()};
  if (confinement_ == Confinement::kBubblewrap)
    append(words, bubblewrap_command(bwrap_, view, copies_, job, changes_user_));
  append(words, {warden_program().string(), kWatch});
  append(words, orders_for(job, view, user));
  words.emplace_back("--");
  for (const std::string& argument : job.command.arguments) words.push_back(copies_.redirect(argument));
  return {words, {}};
}

ProcessResult ConfinedLauncher::launch(const UntrustedJob& job) {
  const ScratchFolder private_folder;
  const fs::path report = private_folder.path() / "report";
  std::unique_lock lock(mutex_);
  const View& view = view_for(job);
  redirect_links(job.writable, copies_);
  std::optional<JobUser> user;
  if (changes_user_) user.emplace(job.writable, confinement_ == Confinement::kUser);
  const Command command = command_for(job, view, user ? user->id() : 0, report);
  lock.unlock();

  ProcessOptions options = job.options;
  options.inherit_input = false;
  options.limits = {std::max(job.options.limits.seconds * kPatience, kLeastPatienceSeconds),
                    job.options.limits.output_bytes};
  const uint64_t shortages = memory_shortage_count();
  ProcessResult result = run_process(command, options);
  user.reset();
  reopen_folder(job.writable);
  apply_report(read_file(report).value_or(""), result);
  excuse_for_shortage(job, result, shortages);
  return result;
}

}  // namespace runner::sandbox
