; PASS: forward 0..2
; LLC: llc-22
define i32 @f(i32 %n, ptr %p) {
  %x = add i32 %n, 1
  %y = shl i32 %x, 2
  %z = load i32, ptr %p
  %r = mul i32 %y, %z
  ret i32 %r
}
