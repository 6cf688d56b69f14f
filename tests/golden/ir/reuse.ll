; PASS: reuse
; LLC: llc-22
; %y shares an instruction with %x, and so stays apart from it.
define i32 @f(i32 %x, i32 %y, i32 %z) {
  %d = sub i32 %x, %y
  %r = mul i32 %d, %z
  ret i32 %r
}
