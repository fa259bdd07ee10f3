#include "markdown/render.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <re2/re2.h>

#include <algorithm>
#include <memory>

#include "base/strings.hpp"
#include "markdown/highlight.hpp"
#include "markdown/inlines.hpp"
#include "terminal/table.hpp"
#include "text/unicode.hpp"

namespace runner {
namespace {

constexpr int kNarrowestText = 10;
constexpr int kWidestProse = 100;  // longer lines are hard to read

using Document = std::unique_ptr<cmark_node, decltype(&cmark_node_free)>;

Document parse(std::string_view markdown) {
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(cmark_parser_new(CMARK_OPT_VALIDATE_UTF8),
                                                                           cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  return {cmark_parser_finish(parser.get()), cmark_node_free};
}

Lines prefixed(const Lines& lines, const Span& first, const Span& rest) {
  Lines result;
  for (const StyledText& line : lines) {
    StyledText text = {result.empty() ? first : rest};
    add(text, line);
    result.push_back(text);
  }
  return result;
}

void add_block(Lines& lines, const Lines& block, bool spaced) {
  if (spaced && !lines.empty() && !block.empty()) lines.emplace_back();
  lines.insert(lines.end(), block.begin(), block.end());
}

const RE2& comment_pattern() {
  static const RE2 comment(R"((?s)<!--.*?-->)");
  return comment;
}

class BlockRenderer {
 public:
  BlockRenderer(const LinkHint& link_hint, int margin, const std::string& folded_note)
      : link_hint_(link_hint), margin_(margin), folded_note_(folded_note) {}

  Lines blocks(cmark_node* parent, int width, bool spaced = true) const {
    Lines lines;
    width = std::max(width, kNarrowestText);
    int open_details = 0;
    for (cmark_node* node : children_of(parent)) {
      if (!folded_note_.empty() && cmark_node_get_type(node) == CMARK_NODE_HTML_BLOCK) {
        add_block(lines, folded_html(std::string(literal_of(node)), open_details, width), spaced);
      } else if (open_details == 0) {
        add_block(lines, block(node, width), spaced);
      }
    }
    return lines;
  }

 private:
  Lines block(cmark_node* node, int width) const {
    if (std::string_view(cmark_node_get_type_string(node)) == "table") return table(node, width);
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_PARAGRAPH:
        return wrap(render_inlines(node, Style::kPlain, link_hint_), width);
      case CMARK_NODE_HEADING:
        return heading(node, width);
      case CMARK_NODE_CODE_BLOCK:
        return code(node, width + margin_ - 2);
      case CMARK_NODE_LIST:
        return list(node, width);
      case CMARK_NODE_BLOCK_QUOTE:
        return prefixed(blocks(node, width - 2), {"│ ", Style::kDim}, {"│ ", Style::kDim});
      case CMARK_NODE_THEMATIC_BREAK:
        return {StyledText{{repeat("─", width), Style::kDim}}};
      case CMARK_NODE_HTML_BLOCK:
        return html(std::string(literal_of(node)), width);
      default:
        return blocks(node, width);
    }
  }

  // Rules and marks tell the levels apart where there is no colour.
  Lines heading(cmark_node* node, int width) const {
    const int level = cmark_node_get_heading_level(node);
    const StyledText text = render_inlines(node, Style::kHeading, link_hint_);
    if (level > 2) return prefixed(wrap(text, width - 2), {"» ", Style::kHeading}, {"  "});
    Lines lines = wrap(text, width);
    lines.push_back({{repeat(level == 1 ? "═" : "─", std::min(width, display_width(text))), Style::kHeading}});
    return lines;
  }

  // Diagrams keep their shape, and commands stay fit to copy; only C++ is wrapped.
  static Lines code(cmark_node* node, int width) {
    const char* language = cmark_node_get_fence_info(node);
    Lines lines;
    for (const StyledText& line : highlight(replace_all(literal_of(node), "\t", "    "), language)) {
      if (!is_cpp(language) || display_width(line) <= width) {
        lines.push_back(line);
        continue;
      }
      const std::string text = paint(line, false);
      const int indent = static_cast<int>(std::min<size_t>(text.find_first_not_of(' '), width / 4)) + 2;
      add_block(lines, prefixed(wrap(line, width - indent - 2), {""}, {repeat(" ", indent) + "↪ ", Style::kDim}),
                false);
    }
    return prefixed(lines, {"  "}, {"  "});
  }

  Lines list(cmark_node* node, int width) const {
    const bool numbered = cmark_node_get_list_type(node) == CMARK_ORDERED_LIST;
    const bool spaced = cmark_node_get_list_tight(node) == 0;
    int number = cmark_node_get_list_start(node);
    Lines lines;
    for (cmark_node* item : children_of(node)) {
      const std::string marker = numbered ? std::to_string(number++) + ". " : "• ";
      const int indent = display_width(marker);
      add_block(lines, prefixed(blocks(item, width - indent, spaced), {marker, Style::kBold}, {repeat(" ", indent)}),
                spaced);
    }
    return lines;
  }

  Lines table(cmark_node* node, int width) const {
    Table table;
    table.ruled = true;
    const uint8_t* alignments = cmark_gfm_extensions_get_table_alignments(node);
    for (int i = 0; i < cmark_gfm_extensions_get_table_columns(node); ++i) {
      table.alignments.push_back(alignments[i] == 'r'   ? Alignment::kRight
                                 : alignments[i] == 'c' ? Alignment::kCentre
                                                        : Alignment::kLeft);
    }
    for (cmark_node* row : children_of(node)) {
      const Style style = table.rows.empty() ? Style::kBold : Style::kPlain;
      auto& cells = table.rows.emplace_back();
      for (cmark_node* cell : children_of(row)) cells.push_back(render_inlines(cell, style, link_hint_));
    }
    return lay_out(table, width);
  }

  // A <details> may end in this block or in a later one, so `open_details` carries over.
  Lines folded_html(std::string text, int& open_details, int width) const {
    static const RE2 piece(R"((?is)(.*?)(?:(<details\b[^>]*>)\s*(<summary.*?</summary>)?|</details>))");
    RE2::GlobalReplace(&text, comment_pattern(), "");
    Lines lines;
    re2::StringPiece rest(text);
    for (std::string before, opening, summary; RE2::Consume(&rest, piece, &before, &opening, &summary);) {
      if (open_details == 0) add_block(lines, html(before + summary, width), true);
      if (open_details == 0 && !opening.empty()) add_block(lines, wrap({{folded_note_, Style::kDim}}, width), true);
      open_details = std::max(0, open_details + (opening.empty() ? -1 : 1));
    }
    if (open_details == 0) add_block(lines, html(std::string(rest), width), true);
    return lines;
  }

  // Comments vanish, a <summary> becomes a small heading, an <img> an image, and other tags leave only their text.
  Lines html(std::string text, int width) const {
    static const RE2 summary(R"((?s)<summary[^>]*>\s*(.*?)\s*</summary>)");
    static const RE2 image(R"re(<img\b(?:[^>]*?\b(?:alt="([^"]*)"|src="([^"]*)"))+[^>]*>)re");
    static const RE2 tag(R"(</?[A-Za-z][^>]*>)");
    RE2::GlobalReplace(&text, comment_pattern(), "");
    RE2::GlobalReplace(&text, summary, "\n### \\1\n");
    RE2::GlobalReplace(&text, image, "![\\1](\\2)");
    RE2::GlobalReplace(&text, tag, "");
    return blocks(parse(replace_all(text, "<", "&lt;")).get(), width);
  }

  const LinkHint& link_hint_;
  int margin_;  // to the right of the prose; code may use it
  const std::string& folded_note_;
};

}  // namespace

Lines render_markdown(std::string_view markdown, int width, const LinkHint& link_hint, const std::string& folded_note) {
  const int prose = std::min(width, kWidestProse);
  return BlockRenderer(link_hint, width - prose, folded_note).blocks(parse(markdown).get(), prose);
}

}  // namespace runner
