# shellcheck shell=sh
# Shared by the scripts in this folder, which load it from beside themselves.

LLVM_DISABLE_SYMBOLIZATION=1
export LLVM_DISABLE_SYMBOLIZATION

# Prints the comment at the top of the script, unless it was given at least $1 of $2 arguments.
need_arguments() {
  [ "$2" -ge "$1" ] && return
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" >&2
  exit 2
}

# Runs COMMAND... with its messages in $messages. Succeeds if it failed after it had read its input:
# a file that llc's parser or verifier rejects fails too, and must not pass for the bug.
fails() {
  messages=$("$@" -o /dev/null 2>&1) && return 1
  status=$?
  printf '%s\n' "$messages" >&2
  case $status:$messages in
  12[67]:* | *": Unknown command line argument"*) return 1 ;;
  *"Running pass "* | *"# After "* | *"# Before "*) return 0 ;;
  *"Bad machine code"* | *"error: YAML:"* | *"error: "*".mir:"* | *MIRParser*) return 1 ;;
  esac
}

# The same, but a plain "error:" is not enough: it takes a signal or an LLVM ERROR.
crashes() {
  fails "$@" || return
  [ "$status" -gt 128 ] || messages_match '^LLVM ERROR: '
}

messages_match() {
  printf '%s\n' "$messages" | grep -Eq -e "$1"
}

# Given ACTION, 1 or 2, and then "FIRST... --vs SECOND... FILE", runs ACTION on that command and FILE.
# A script may set $separator to another word than --vs.
with_command() {
  action=$1 wanted=$2 side=1
  shift 2
  left=$#
  for word; do
    shift
    left=$((left - 1))
    if [ "$word" = "${separator:---vs}" ]; then
      side=2
    elif [ "$side" = "$wanted" ] || [ "$left" = 0 ]; then
      set -- "$@" "$word"
    fi
  done
  [ "$side" = 2 ] || need_arguments 1 0
  "$action" "$@"
}

compile() {
  "$@" -o -
}
