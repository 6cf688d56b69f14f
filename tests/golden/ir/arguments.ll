; PASS: arguments
; LLC: llc-22
declare noundef i32 @print(ptr, i32, ...)
define internal zeroext i8 @callee(i8 returned %used, i64 %unused) {
  store i8 %used, ptr @g
  ret i8 %used
}
@g = global i8 0
define void @f(ptr %hook, i8 %x) {
  %a = call zeroext i8 @callee(i8 returned %x, i64 2)
  %b = call noundef i32 (ptr, i32, ...) @print(ptr null, i32 1, double 2.0)
  %c = call i32 %hook(i32 %b)
  store i8 %a, ptr %hook
  ret void
}
