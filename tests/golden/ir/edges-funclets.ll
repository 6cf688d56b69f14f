; PASS: edges 1..3
; LLC: llc-22 -mtriple=x86_64-windows-msvc
; The second handler goes, and the catchswitch unwinds to the caller.
declare void @may_throw()
declare i32 @__CxxFrameHandler3(...)
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @may_throw() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %first, label %second] unwind label %cleanup
first:
  %one = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %one to label %done
second:
  %two = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %two to label %done
cleanup:
  %three = cleanuppad within none []
  cleanupret from %three unwind to caller
done:
  ret void
}
