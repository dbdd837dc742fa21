# shellcheck shell=bash
# The project's files by language, and its pinned tools on PATH. Source this from the top folder.

PATH=$PWD/node_modules/.bin:$PWD/build/venv/bin:$PATH

# Files that exist and that git does not ignore, by pathspec.
files() {
  local path
  git ls-files -z --cached --others --exclude-standard --deduplicate -- "$@" | while IFS= read -rd '' path; do
    if [[ -f $path ]]; then printf '%s\0' "$path"; fi
  done
}

# Files with extension $1, and those whose first line names an interpreter that matches $2.
scripts() {
  local path line
  files | while IFS= read -rd '' path; do
    IFS= read -rn 100 line <"$path" || true
    if [[ $path == *.$1 || $line =~ ^#!.*[/\ ]($2)$ ]]; then printf '%s\0' "$path"; fi
  done
}

cpp_files() { files '*.cpp' '*.h'; }
javascript_files() { files '*.js' '*.jsx' '*.mjs'; }
web_files() { files '*.js' '*.jsx' '*.mjs' '*.ts' '*.css' '*.html'; }
python_files() { scripts py 'python3?'; }
shell_files() { scripts sh 'bash|sh' && files '*.bash'; }

# `on LISTER COMMAND...` runs the command on the listed files, if there are any.
on() {
  "$1" | xargs -0r "${@:2}"
}
