; PASS: returns
; LLC: llc-22
define void @f(i32 %x, ptr %p) {
  %y = mul i32 %x, 3
  store volatile i32 %y, ptr %p
  ret void
}
