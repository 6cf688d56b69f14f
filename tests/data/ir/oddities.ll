; LLC: llc-16
; Names that mean something else in MIR, a type and a value of one name, and loose layout.
%0 = type { i32, %stack.0 }
%stack.0 = type <{ i8, [2 x i16] }>
$"the group" = comdat any
@0 = private constant [3 x i8] c"; \22"
@1 = global ptr @0, comdat($"the group") @"a b" = alias ptr, ptr @1
@2 = global %0 { i32 1, %stack.0 zeroinitializer }
module asm "# define { "

declare void @sink(ptr byval(%0), ...) declare i32 @source()

define ptr @address() { ret ptr blockaddress(@"numbered values", %8) }

define
  %0
  @"numbered values"(%0, ptr, i1 %ir.x)
{
  extractvalue %0 %0, 0 call i32 @source()
  %5 = add nsw i32 %3,
               %4 ; a comment with a } in it
  %const.2 = getelementptr %0, ptr %1, i64 0, i32 1, i32 1, i32 %5 store i16 7, ptr %const.2
  br i1 %ir.x, label %bb.1, label %6
  ; a block with no label
  call void (ptr, ...) @sink(ptr byval(%0) @2, double 1.0e+10, ptr @"a b")
  br label %bb.1
bb.1: %stack.0 = phi %0 [ %0, %2 ], [ zeroinitializer, %6 ]
  %7 = extractvalue %0 %stack.0, 1
  store %stack.0 %7, ptr getelementptr inbounds (%0, ptr @2, i64 0, i32 1)
  switch i32 %5, label %"1 exit" [ i32 -1, label %8 i32 2, label %8 ]
8: %9 = phi i32 [ %3, %bb.1 ], [ %3, %bb.1 ]
  atomicrmw volatile add ptr %1, i32 %9 syncscope("singlethread") seq_cst
  fence acquire br label %"1 exit"
"1 exit": ret %0 %stack.0
}
