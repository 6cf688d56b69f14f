#!/bin/sh
# Usage: crash.sh LLC [FLAG]... FILE
#
# Keeps FILE if LLC reads it and then dies of a signal or an LLVM ERROR. Any crash will do, so the
# result may show another bug than the input; crash-message.sh is stricter.

# shellcheck source=interestingness/lib.sh
. "$(dirname "$0")/lib.sh"
need_arguments 2 $#

crashes "$@"
