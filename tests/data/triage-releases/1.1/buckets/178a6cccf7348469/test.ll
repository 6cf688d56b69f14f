; RUN: not --crash llc -mtriple=aarch64 -global-isel -o /dev/null %s 2>&1 | FileCheck %s

; FIXME: This test passes while the bug is there. Once it is fixed,
; remove "not --crash" and check llc's output instead.

; CHECK: LLVM ERROR: unable to legalize instruction{{.*}}G_LOAD

define <2 x i1> @f(ptr %a) {
  %b = load <2 x i1>, ptr %a
  ret <2 x i1> %b
}
