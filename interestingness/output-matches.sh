#!/bin/sh
# Usage: output-matches.sh PATTERN LLC [FLAG]... FILE
#
# Keeps FILE if LLC succeeds and a line of its output matches PATTERN (as for grep -E).

# shellcheck source=interestingness/lib.sh
. "$(dirname "$0")/lib.sh"
need_arguments 3 $#

pattern=$1
shift
messages=$(compile "$@") && messages_match "$pattern"
