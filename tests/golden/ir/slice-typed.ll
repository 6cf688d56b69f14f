; PASS: slice 3..4
; LLC: llc-13
; With typed pointers, and a type that has the name of a value.
%0 = type { i8, [4 x i16] }
define void @f(%0* %0) {
  %2 = getelementptr %0, %0* %0, i64 0, i32 1, i64 2
  %3 = alloca %0
  %4 = load %0, %0* %3
  call void @use(i16* %2, %0 %4)
  ret void
}
declare void @use(i16*, %0)
