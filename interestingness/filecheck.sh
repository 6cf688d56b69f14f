#!/bin/sh
# Usage: filecheck.sh CHECKS LLC [FLAG]... FILE
#
# Keeps FILE if LLC succeeds and FileCheck finds the CHECK lines of the file CHECKS in its output.
# Describe the wrong code there. Set $FILECHECK if FileCheck is not on the PATH.

# shellcheck source=interestingness/lib.sh
. "$(dirname "$0")/lib.sh"
need_arguments 3 $#

checks=$1
shift
output=$(compile "$@") && printf '%s\n' "$output" | "${FILECHECK:-FileCheck}" "$checks"
