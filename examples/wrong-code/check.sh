#!/bin/sh
# For `mir-reduce blame`: links the object files that it is given, and runs the program.
cc "$@" -o "$TMPDIR/program" || exit 125
"$TMPDIR/program"
