# shellcheck shell=bash disable=SC2154
# Python programs at fixed versions, each set in a folder of its own under .toolchain/.

python_linters=(ruff==0.14.0 mypy==1.18.2)
linter_dir=$toolchain/linters
# The last Sphinx that runs on Python 3.10, which Ubuntu 22.04 has.
book_generator=(sphinx==8.1.3 myst-parser==4.0.1 furo==2025.9.25 sphinx-copybutton==0.5.2)
book_generator_dir=$toolchain/book

# need_python_tools FOLDER MEGABYTES PACKAGE...
need_python_tools() {
  local folder=$1 size=$2
  shift 2
  [[ ! -f $folder/versions || $(<"$folder/versions") != "$*" ]] || return 0
  need_packages pip || return
  say install-pypi what="$*" folder="$folder" size="$size"
  rm -rf "$folder"
  pip_install "$folder" "$@" || return
  echo "$*" >"$folder/versions"
}

need_python_linters() { need_python_tools "$linter_dir" 30 "${python_linters[@]}"; }

need_book_generator() { need_python_tools "$book_generator_dir" 20 "${book_generator[@]}"; }
