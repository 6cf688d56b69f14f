#!/bin/sh
# Usage: crash-message.sh PATTERN LLC [FLAG]... FILE
#
# Keeps FILE if LLC reads it and then fails with a line that matches PATTERN (as for grep -E).

# shellcheck source=interestingness/lib.sh
. "$(dirname "$0")/lib.sh"
need_arguments 3 $#

pattern=$1
shift
fails "$@" && messages_match "$pattern"
