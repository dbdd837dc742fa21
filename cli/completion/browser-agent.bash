# shellcheck shell=bash
# Completion of browser-agent for bash. The program itself says what may come next.

_browser_agent() {
  local line=${COMP_LINE:0:COMP_POINT} words candidates
  # Not COMP_WORDS, which breaks a word at = and :.
  read -ra words <<<"$line"
  if [[ $line == *[[:space:]] ]]; then words+=(""); fi
  mapfile -t candidates < <("${1/#\~/$HOME}" --complete "${words[@]:1}" 2>/dev/null | cut -f 1)
  if [[ ${candidates[0]-} == :files ]]; then
    COMPREPLY=()
    compopt -o default
  else
    # bash replaces only $2, the part after the last such break.
    COMPREPLY=("${candidates[@]#"${words[-1]%"$2"}"}")
  fi
}

complete -F _browser_agent browser-agent
