#include "fixture.hpp"

namespace {

const std::string kChecks = R"({"type": "check", "kernel": "slow", "shape": "1", "wrong": 0}
{"type": "check", "kernel": "fast", "shape": "1", "wrong": 0}
)";
const std::string kRace =
    R"({"type": "race", "peer": "cub-sum", "size": 268435456, "data": "uniform", "unit": "GB/s", "amount": 1, "limit": 800}
{"type": "time", "kernel": "slow", "rounds": 5, "ms": [9, 10, 11], "peer_ms": [2.4, 2.5, 2.6]}
{"type": "time", "kernel": "fast", "rounds": 41, "ms": [2, 2, 2], "peer_ms": [2.4, 2.5, 2.6]}
)";

}  // namespace

class Bench : public RunnerTest {
 protected:
  Bench() {
    environment["STAND_IN_INIT"] = "0";
    root.write("data/common/bench/cub_peers.cu", "# the peers");
    add_bench("18-reduction", kChecks + kRace);
  }

  void add_bench(const std::string& folder, const std::string& records, const std::string& peers = "cub",
                 const std::string& ending = "") const {
    add_lesson(folder, "true", R"("bench": {"sources": ["bench.cu"], "peers": ")" + peers + "\"}");
    root.write("data/lessons/" + folder + "/bench.cu", "cat <<'END'\n" + records + "END\n" + ending);
  }

  void expect_failure(const std::string& records, const std::string& message, const std::string& ending = "") const {
    add_bench("18-reduction", records, "cub", ending);
    const Finished result = runner({"bench", "--json"});
    const json document = json::parse(result.out);
    EXPECT_EQ(result.status, 1) << message;
    EXPECT_TRUE(document.at("results").empty()) << message;
    EXPECT_THAT(document.at("lessons").at(0).at("message").get<std::string>(), HasSubstr(message));
  }
};

TEST_F(Bench, EveryStepIsARow) {
  const Finished result = runner({"bench", "--json"});
  ASSERT_EQ(result.status, 0) << result.err;
  const json document = json::parse(result.out);
  EXPECT_EQ(document.at("device"), "Stand-in GPU");
  ASSERT_EQ(document.at("results").size(), 2U);
  const json expected = {{"lesson", "18"}, {"kernel", "fast"}, {"peer", "cub-sum"},     {"size", 1 << 28},
                         {"ms", 2},        {"peer_ms", 2.5},   {"share_of_peer", 1.25}, {"share_of_limit", 0.625}};
  for (const auto& [key, value] : expected.items()) EXPECT_EQ(document.at("results").at(1).at(key), value) << key;
}

TEST_F(Bench, TheTableHasSpreadSharesAndBars) {
  environment["COLUMNS"] = "74";
  const std::string out = runner({"bench", "reduction"}).out;
  EXPECT_THAT(out, HasSubstr("Sum, 2^28 floats"));
  EXPECT_THAT(out, testing::ContainsRegex("slow +10.00 +±10.0% +100.0 +12.5% +25.0% +██\n"));
  EXPECT_THAT(out, testing::ContainsRegex("fast +2.000 +±0.00% +500.0 +62.5% +125.0% +██████████\n"));
  EXPECT_THAT(out, testing::ContainsRegex("CUB +2.500 +±4.0% +400.0 +50.0% +100.0% +░░░░░░░░\n"));
  EXPECT_THAT(runner({"bench", "--lang", "zh"}).out, HasSubstr("求和，2^28 个 float"));
}

TEST_F(Bench, RefusesTheEmulatorAndPointsToProfile) {
  const Finished asked = runner({"bench", "--on", "cpu"});
  environment.erase("STAND_IN_INIT");
  for (const Finished& result : {asked, runner({"bench"}), runner({"bench", "--on", "gpu"})}) {
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.err, HasSubstr("profile 18"));
  }
  EXPECT_THAT(nvcc_calls(), Not(HasSubstr("bench.cu")));
}

TEST_F(Bench, CubIsCompiledOnceForAllLessonsAndEdits) {
  add_bench("19-scan", kChecks + kRace);
  ASSERT_EQ(runner({"bench", "18"}).status, 0);
  EXPECT_THAT(nvcc_calls(), HasSubstr("cub_peers.cu"));
  forget_nvcc_calls();
  add_bench("18-reduction", kChecks + kRace, "cub", "# edited");
  ASSERT_EQ(runner({"bench"}).status, 0);
  EXPECT_THAT(nvcc_calls(), AllOf(HasSubstr("18-reduction/bench.cu"), HasSubstr("19-scan/bench.cu"),
                                  HasSubstr("cub_peers.o"), Not(HasSubstr("cub_peers.cu"))));
}

TEST_F(Bench, ALessonThatFailsShowsNoTime) {
  expect_failure(kChecks + kRace + R"({"type": "check", "kernel": "fast", "shape": "63 x 65", "wrong": 7})" + "\n",
                 "fast is wrong at size 63 x 65", "exit 1");
  expect_failure(kRace, "without being checked");
  expect_failure(kChecks, "No step was timed");
  expect_failure(kChecks + kRace, "status 4", "exit 4");
  expect_failure(kChecks + kRace + "{\"type\": \"ti\n", "not one of the records");
  expect_failure(kChecks + kRace + R"({"type": "time", "kernel": "fast", "rounds": 5, "ms": [0, 0, 0], )" +
                     "\"peer_ms\": [1, 1, 1]}\n",
                 "not one of the records");
}

TEST_F(Bench, SaysWhatWasSkippedOrReduced) {
  const std::string skip = R"({"type": "skip", "kernel": "hopper", "reason": "exact-capability", "needs": "9.0"})";
  add_bench("18-reduction",
            R"({"type": "reduced", "wanted": 8192, "size": 4096})" + ("\n" + kChecks) + kRace + skip + "\n");
  add_bench("19-scan", "{\"type\": \"no-memory\", \"wanted\": 8}\n", "cub", "exit 77");
  add_bench("26-multiply", kChecks + kRace, "cublas");
  environment["COLUMNS"] = "400";
  const Finished result = runner({"bench"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, AllOf(HasSubstr("Skipped hopper: only cards of compute capability 9.0"),
                                HasSubstr("The usual size, 8192, does not fit"), HasSubstr("too little free memory"),
                                HasSubstr("needs cuBLAS")));
  EXPECT_EQ(runner({"bench", "19", "26"}).status, 3);
}

TEST_F(Bench, ASavedRunIsShownAndDrawnWithoutAGpu) {
  const Finished live = runner({"bench", "--json", "--svg", "live.svg"});
  const std::string table = runner({"bench"}).out;
  root.write("run.json", live.out);
  environment.erase("STAND_IN_INIT");
  EXPECT_EQ(runner({"bench", "--from", "run.json", "--svg", "saved.svg"}).out, table);
  EXPECT_EQ(runner({"bench", "--from", "run.json", "--json"}).out, live.out);
  const std::string chart = support::read_text(root / "saved.svg");
  EXPECT_EQ(chart, support::read_text(root / "live.svg"));
  EXPECT_THAT(chart, AllOf(HasSubstr("width=\"390.0\""), HasSubstr("width=\"78.0\""), HasSubstr("Stand-in GPU")));

  json edited = json::parse(live.out);
  edited["device"] = "<script>&";
  root.write("run.json", edited.dump());
  runner({"bench", "--from", "run.json", "--svg", "saved.svg"});
  EXPECT_THAT(support::read_text(root / "saved.svg"),
              AllOf(HasSubstr("&lt;script&gt;&amp;"), Not(HasSubstr("<script"))));
  add_bench("19-scan", "");
  EXPECT_THAT(runner({"bench", "19", "--from", "run.json"}).err, HasSubstr("no run of lesson 19"));
}

TEST_F(Bench, WrongUsageIsRefusedBeforeAnythingIsBuilt) {
  root.write("mine.cu", "precious");
  root.write("new.json", R"({"version": 2})");
  const std::pair<Words, std::string> cases[] = {
      {{"bench", "03"}, "These lessons have one: 18"},     {{"bench", "mine.cu"}, "no benchmark"},
      {{"bench", "--svg", "mine.cu"}, "ends in .svg"},     {{"bench", "--svg", "absent/a.svg"}, "Cannot write"},
      {{"bench", "--from", "mine.cu"}, "not a saved run"}, {{"bench", "--from", "new.json"}, "does not know"}};
  for (const auto& [arguments, message] : cases) {
    const Finished result = runner(arguments);
    EXPECT_EQ(result.status, 2) << message;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
  EXPECT_EQ(support::read_text(root / "mine.cu"), "precious");
  EXPECT_EQ(nvcc_calls(), "");
}
