#!/bin/sh
# Usage: hang.sh SECONDS LLC [FLAG]... FILE
#
# Keeps FILE if LLC is still running after SECONDS (a whole number) of CPU time, which the load on
# the machine does not change.

# shellcheck source=interestingness/lib.sh
. "$(dirname "$0")/lib.sh"
need_arguments 3 $#

seconds=$1
shift
# shellcheck disable=SC3045 # Every sh in use has -t.
(ulimit -t "$seconds" && exec "$@" -o /dev/null)
status=$?
[ "$status" -gt 128 ] && case $(kill -l "$status") in KILL | XCPU) ;; *) false ;; esac
