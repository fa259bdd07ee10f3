"""Sphinx's settings, the same for both languages."""

project = html_title = "cuda-lessons"
extensions = ["myst_parser", "sphinx_copybutton", "book_site.extension"]
myst_heading_anchors = 6
smartquotes = False  # It would turn --flag into a dash.
highlight_language = "text"
suppress_warnings = ["misc.highlighting_failure"]  # Excerpts need not be whole programs.

templates_path = ["templates"]
html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["book.css"]
html_js_files = ["book.js"]
html_sidebars = {
    "**": [
        "sidebar/brand.html",
        "language.html",
        "sidebar/search.html",
        "sidebar/scroll-start.html",
        "sidebar/navigation.html",
        "sidebar/scroll-end.html",
    ]
}
html_search_language = "bilingual"
html_copy_source = html_show_copyright = html_show_sphinx = html_use_index = False

copybutton_prompt_text = "$ "
