; PASS: inline-asm 1..2
; LLC: llc-22
; A semicolon ends a statement, as a new line does.
define void @f() {
  call void asm sideeffect "nop; pause\0A\09lfence", ""()
  ret void
}
