#include "judge.hpp"

namespace {

// In the order of Outcome, in jobs.hpp.
enum Expected : std::uint8_t { kDone, kNoMemory, kRefused, kKernelFailed };

struct Complaint {
  const char *name, *english, *chinese;
};

constexpr Complaint kComplaints[] = {
    {"not-done", "Nothing was wrong with the job, but run_job did not return kDone.",
     "任务本身没有问题，run_job 却没有返回 kDone。"},
    {"missed-no-memory", "The workspace was too large to allocate, but run_job did not return kNoMemory.",
     "工作区太大，分配不出来，run_job 却没有返回 kNoMemory。"},
    {"missed-refusal",
     "The launch was refused, but run_job did not return kRefused. A synchronise does not report that.",
     "启动被拒绝了，run_job 却没有返回 kRefused。同步调用不会报告这种错误。"},
    {"missed-fault",
     "The kernel failed while it ran, but run_job did not return kKernelFailed. Test a call that waits for the kernel.",
     "核函数在执行中出了错，run_job 却没有返回 kKernelFailed。要检查一个会等待核函数的调用。"},
};

}  // namespace

void judge::make_cases(Judge& judge) {
  struct Job {
    size_t bytes;
    int blocks, threads;
    Expected outcome;
  };
  // The sticky error comes last, since cases may share a process.
  for (const Job job :
       {Job{4, 1, 1, kDone}, Job{148, 1, 2000, kRefused}, Job{1028, 0, 32, kRefused},
        Job{size_t{1} << 50, 1, 1, kNoMemory}, Job{4099, 1, 33, kDone}, Job{148, 1, 1, kKernelFailed}}) {
    Case& test = judge.add_case({{"workspace_bytes", job.bytes}, {"blocks", job.blocks}, {"threads", job.threads}});
    const bool sticky = job.outcome == kKernelFailed;
    const auto numbers =
        test.input("numbers", std::vector<int>{sticky ? 0 : test.random(40, 999), test.random(40, 999)});
    const auto results = test.inout("results", test.randoms(2, -999, -2));
    // The job's outcome, the last error after it, and the outcome of a sound job that follows.
    const auto report = test.scratch<int>("report", 3);

    const Complaint& complaint = kComplaints[job.outcome];
    test.verify(complaint.name, complaint.english, complaint.chinese,
                [&](const Results& after) { return after[report][0] == job.outcome; });
    test.verify("error-left",
                "run_job left an error in the last-error slot, where the next launch would be blamed for it.",
                "run_job 没有取走“最近一次错误”，下一次启动会被它连累。",
                [&](const Results& after) { return sticky || after[report][1] == 0; });
    test.verify("next-job", "A sound job that came next did not give kDone.", "紧接着的一个正常任务没有得到 kDone。",
                [&](const Results& after) { return sticky || after[report][2] == kDone; });
    test.expect(results, [&](size_t i) {
      const bool done = i == 0 ? job.outcome == kDone : !sticky;
      return done ? numbers[i] * numbers[i] : results[i];
    });

    if (job.outcome == kRefused) test.allow("bad-launch");
    if (job.outcome == kNoMemory || sticky) test.allow("api-error");
    if (sticky) test.allow("leak");
  }
}
