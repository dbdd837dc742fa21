#compdef browser-agent
# Completion of browser-agent for zsh. The program itself says what may come next.

_browser-agent() {
  local -a candidates
  candidates=(${(f)"$(${(Q)${words[1]/#\~/$HOME}} --complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
  if [[ $candidates[1] == :files ]]; then
    compset -P 1 '--*='
    _files
  else
    candidates=("${(@)candidates//$'\t'/:}")
    _describe browser-agent candidates
  fi
}

# The file is either loaded from fpath as this function, or sourced.
if [[ $funcstack[1] == _browser-agent ]]; then
  _browser-agent "$@"
else
  compdef _browser-agent browser-agent
fi
