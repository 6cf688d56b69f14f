; PASS: initializers 0..2
; LLC: llc-22
$g = comdat any
@g = linkonce_odr thread_local global [3 x i32] [i32 1, i32 2, i32 3], comdat, align 8
@big = external global { i64, [9 x i8] }
@text = private constant [16 x i8] c"a long password\00"
@other = alias i8, ptr @text
define void @f(ptr %p) {
  call void %p(ptr @g, ptr @big, ptr @other)
  ret void
}
