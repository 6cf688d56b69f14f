#!/bin/sh
# Usage: verifier-error.sh PASS PATTERN LLC [FLAG]... FILE
#
# Keeps FILE if it is valid, and the machine verifier complains after PASS with a message that
# matches PATTERN. PASS is matched against the banner, as in "# After Register Coalescer". Both are
# as for grep -E, and "." matches any. Adds -verify-machineinstrs.

# shellcheck source=interestingness/lib.sh
. "$(dirname "$0")/lib.sh"
need_arguments 4 $#

pass=$1 pattern=$2
shift 2
fails "$@" -verify-machineinstrs && messages_match "^# After .*($pass)" &&
  messages_match "Bad machine code: .*($pattern)"
