; PASS: instructions 0..3
; LLC: llc-22
; ALTERNATIVE: 1
; Zero, but not as a divisor or as an address.
define i32 @f(i32 %n, ptr %table) {
  %x = add i32 %n, 1
  %d = add i32 %n, 2
  %p = getelementptr i32, ptr %table, i32 %n
  %q = udiv i32 %x, %d
  store i32 %q, ptr %p
  ret i32 %x
}
