; PASS: types
; LLC: llc-22
%inner = type { i8, i16, i32, i64 }
%outer = type { ptr, %inner, [4 x double], i1 }
define i16 @f(ptr %p, i64 %n) {
  %slot = alloca %outer
  %a = getelementptr %outer, ptr %slot, i64 0, i32 1, i32 1
  %b = getelementptr inbounds [8 x [2 x i16]], ptr %p, i64 0, i64 %n, i64 1
  store ptr %a, ptr %b
  ret i16 0
}
