#include "judge.hpp"

using namespace judge;

struct Point {
  float x;
  int tag;
};

struct Row {
  const int* values;
  int length;
};

static void structs(Judge& judge) {
  const auto move = judge.kernel("move(Point* points, Point step, int n)");
  const auto sum_rows = judge.kernel("sum_rows(const Row* rows, Row extra, long long* sums, bool negate)");
  Case& test = judge.add_case({{"structs", 5}});
  const auto weights = test.input("weights", test.randoms(3, 1.0F, 2.0F)).in_variable();
  const auto points = test.inout("points", std::vector<Point>(5, {test.random(1.0F, 2.0F), 7}));
  test.launch(move, 1, 32)(points, Point{2, 0}, 5);
  test.expect(points.field("x", &Point::x), [&](size_t i) { return points[i].x + 2 * weights[i % 3]; }).within(0, 1e-6);

  const auto values = test.input("values", test.randoms(3, -9999, 9999));
  const auto rows =
      test.input("rows", std::vector<Row>{{values.address(), 1}, {values.address(1), 2}}).holds_pointers();
  const auto sums = test.output<long long>("sums", 2);
  test.launch(sum_rows, 1, 2)(rows, Row{values.address(2), 1}, sums, true);
  test.expect(sums,
              [&](size_t i) { return -(values[2] + (i == 0 ? values[0] : values[1] + values[2]) * 4000000007000); });
}

static void pictures(Judge& judge) {
  const auto shift = judge.kernel(
      "shift(cudaTextureObject_t image, cudaTextureObject_t gains, float* out, int width, int height, size_t pitch)");
  const size_t across = judge.constant("kBlock.x", 4, 32, 4), down = judge.constant("kBlock.y", 1, 32);
  const size_t width = 19, height = 7, pitch = 24;
  Case& test = judge.add_case({{"width", width}, {"height", height}});
  const auto image = test.input("image", test.randoms<unsigned char>(width * height, 1, 255)).shape(height, width);
  const auto gains = test.input("gains", test.randoms(2 * height, 1.0F, 2.0F));
  const auto out = test.output<float>("out", height * pitch).shape(height, width, pitch);
  Sampling pairs;
  pairs.channels = 2;
  test.launch(shift, {blocks_for(width, across), blocks_for(height, down)}, {across, down})(
      test.texture(image), test.texture(gains, pairs), out, width, height, pitch);
  test.expect(out, [&](size_t y, size_t x) { return image(y, x + 1 < width ? x + 1 : x) * gains[2 * y + 1]; });
  test.require("texture-fetches").at_least(2);
}

static void small_floats(Judge& judge) {
  const auto narrow = judge.kernel("narrow(const __half* in, __nv_bfloat16* out, double factor)");
  Case& test = judge.add_case({{"halves", 200}});
  const auto in = test.input("in", test.randoms<Half>(200, -3, 3));
  const auto out = test.output<Bfloat16>("out", 200);
  test.launch_cooperative(narrow, 1, 200)(in, out, 4.0);
  test.expect(out, [&](size_t i) { return 4 * in[i]; });
}

static void pipeline(Judge& judge) {
  const auto select = judge.kernel("select<50>(const int* in, int* staged, int* count, int n)");
  const auto publish = judge.kernel("publish(const int* staged, const int* count, int* kept, int* largest)");
  Case& test = judge.add_case({{"n", 97}});
  const auto in = test.input("in", test.randoms(97, 0, 99));
  const auto staged = test.scratch<int>("staged", 97);
  const auto count = test.inout("count", std::vector<int>(1));
  const auto kept = test.output<int>("kept", 97), largest = test.output<int>("largest", 1);
  test.launch(select, 4, 32, 32 * sizeof(int))(in, staged, count, 97);
  test.launch(publish, 1, 1)(staged, count, kept, largest);
  std::vector<int> wanted;
  for (size_t i = 97; i-- > 0;) {
    if (in[i] >= 50) wanted.push_back(in[i]);
  }
  test.expect(kept, wanted).any_order();
  test.expect(count, [&](size_t) { return wanted.size(); });
  test.expect_line("kept %zu", wanted.size());
  test.verify("not-largest", "A kept value is larger.", "还有更大的值。", [&](const Results& results) {
    const int found = results[largest][0];
    bool holds = true;
    for (const int value : wanted) holds = holds && value <= found;
    return holds;
  });
  test.budget("global-atomics").at_most(wanted.size());
}

void judge::make_cases(Judge& judge) {
  structs(judge);
  pictures(judge);
  small_floats(judge);
  pipeline(judge);
}
