; PASS: unused
; LLC: llc-22
; The triple stays. The value %T does not keep the type %T.
source_filename = "secret.c"
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
module asm "nop"
%T = type { i32 }
@0 = global %T zeroinitializer
@1 = global i32 0
@llvm.used = appending global [1 x ptr] [ptr @f], section "llvm.metadata"
declare void @never_called() #0
define void @f(i32 %T) {
  store i32 %T, ptr @1
  ret void
}
attributes #0 = { cold }
!llvm.ident = !{!0}
!0 = !{!"cc"}
