// Someone who searches a course is most often looking for the lesson.
addEventListener("DOMContentLoaded", () => {
  if (typeof Scorer === "undefined") return;
  Scorer.score = ([page, , , , score]) => score + (page.startsWith("lessons/") ? 6 : 0);
}, { capture: true });

// Sphinx has this sentence in English only.
if (document.documentElement.lang.startsWith("zh")) {
  Documentation.TRANSLATIONS["Search finished, found one page matching the search query."] = ["找到 ${resultCount} 个页面。"];
}
