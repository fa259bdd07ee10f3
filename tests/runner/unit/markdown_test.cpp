#include <gtest/gtest.h>

#include "markdown/render.hpp"

namespace runner {
namespace {

std::string rendered(const std::string& markdown, int width = 40) {
  return paint(render_markdown(markdown, width, [](const std::string& url) { return url; }), false);
}

TEST(Markdown, Headings) {
  EXPECT_EQ(rendered("\uFEFF# 标题\r\n## Two\n### Three"), "标题\n════\n\nTwo\n───\n\n» Three\n");
}

TEST(Markdown, ASourceLineBreakIsASpaceOnlyInEnglish) {
  EXPECT_EQ(rendered("one\n*two*\n\n线程\n**束**。\nwarp"), "one two\n\n线程束。warp\n");
}

TEST(Markdown, ListsAndQuotesKeepTheirIndent) {
  EXPECT_EQ(rendered("3. one two three four\n   - five\n\n> six", 16),
            "3. one two three\n   four\n   • five\n\n│ six\n");
}

TEST(Markdown, LongLinesOfCppAreWrappedWithAMark) {
  EXPECT_EQ(rendered("```cuda\n  call(first, second, third);\n  short();\n```", 30),
            "    call(first, second,\n      ↪ third);\n    short();\n");
}

TEST(Markdown, DiagramsAreNeverWrappedAndCommentsAreHidden) {
  EXPECT_EQ(rendered("<!-- quote: main.cu -->\n```text\n[a]  --> [b] --> [c]\n\n  <!-- kept -->\n```", 10),
            "  [a]  --> [b] --> [c]\n\n    <!-- kept -->\n");
}

TEST(Markdown, TablesLineUpAndFit) {
  EXPECT_EQ(rendered("| 名称 | n |\n|---|--:|\n| a | 100 |"), "名称 │   n\n─────┼────\na    │ 100\n");
  EXPECT_EQ(rendered("| a | b |\n|---|---|\n| unbreakable | one two three |", 21),
            "a           │ b\n────────────┼────────\nunbreakable │ one two\n            │ three\n");
}

TEST(Markdown, DetailsLinksAndImages) {
  EXPECT_EQ(rendered("<details>\n<summary>Q &amp; A</summary>\n\nBecause.\n\n</details>"), "» Q & A\n\nBecause.\n");
  EXPECT_EQ(rendered("[guide](g.md) ![grid](g.png)"), "guide (g.md) [Image: grid (g.png)]\n");
  EXPECT_EQ(rendered(R"(<img alt="grid" width="9" src="g.svg">)"), "[Image: grid (g.svg)]\n");
  EXPECT_EQ(rendered(R"(<img src="g.svg" alt="grid">)"), "[Image: grid (g.svg)]\n");
}

TEST(Markdown, FoldedDetailsGiveNothingAway) {
  const auto folded = [](const std::string& markdown) { return paint(render_markdown(markdown, 40, {}, "…"), false); };
  for (const std::string inside : {"Secret", "\n\nSecret\n\n```text\n</details>\n```\n\n- Secret\n\n",
                                   "\n\n<details><summary>Secret</summary>\n\nSecret\n\n</details>\n\nSecret\n\n"}) {
    EXPECT_EQ(folded("Why?\n\n<details>\n<summary>Answer</summary>" + inside + "</details>\n\nNext"),
              "Why?\n\n» Answer\n\n…\n\nNext\n");
  }
  EXPECT_EQ(folded("```text\n<details>\n```\n\nShown"), "  <details>\n\nShown\n");
}

}  // namespace
}  // namespace runner
