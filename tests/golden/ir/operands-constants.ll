; PASS: operands
; LLC: llc-22
; ALTERNATIVE: 1
@g = global [2 x { i32, i32 }] zeroinitializer
define i32 @f(i32 %n, <2 x i32> %v) {
  %p = getelementptr [2 x { i32, i32 }], ptr @g, i64 0, i64 1234, i32 1
  store i32 undef, ptr null
  %q = udiv i32 %n, 1000
  %w = add <2 x i32> %v, <i32 123456, i32 undef>
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 3, i32 1)
  ret i32 %q
}
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
