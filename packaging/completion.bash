# shellcheck shell=bash
# Completion for mir-reduce. It reads the program's own --help, so it knows every option.

_mir_reduce() {
  local program=${1/#\~/$HOME} word=$2 subcommands words='' help=(--help)
  COMPREPLY=()
  # What follows -- is llc's command line; like option values, it gets file names by default.
  [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " != *" -- "* ]] || return 0

  subcommands=$("$program" --help | sed -n 's/^  or: *mir-reduce \([a-z|]*\) .*/\1/p' | tr '|' '\n')
  if [[ $word == -* ]]; then
    if grep -qxF -e "${COMP_WORDS[1]}" <<<"$subcommands"; then help=("${COMP_WORDS[1]}" --help); fi
    words="--help $("$program" "${help[@]}" | sed -n 's/^  \(--\?[a-z][a-z-]*=\?\).*/\1/p')"
  elif ((COMP_CWORD == 1)); then
    words=$subcommands
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word" | sort -u)

  if [[ $word != -* ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
  elif [[ ${COMPREPLY[*]} == *= ]]; then
    compopt -o nospace 2>/dev/null
  fi
  return 0
}

complete -o default -F _mir_reduce mir-reduce
