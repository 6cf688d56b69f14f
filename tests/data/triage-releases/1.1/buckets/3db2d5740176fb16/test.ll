; RUN: not --crash llc -mtriple=x86_64 -global-isel -o /dev/null %s 2>&1 | FileCheck %s

; FIXME: This test passes while the bug is there. Once it is fixed,
; remove "not --crash" and check llc's output instead.

; CHECK: LLVM ERROR: unable to legalize instruction{{.*}}G_FSQRT

declare double @llvm.sqrt.f64(double)

define double @f(double %a) {
  %b = call double @llvm.sqrt.f64(double %a)
  ret double %b
}
