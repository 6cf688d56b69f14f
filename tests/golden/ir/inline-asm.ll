; PASS: inline-asm
; LLC: llc-22
; The first keeps its inputs for now, since its text refers to them.
define i32 @f(i32 %x, ptr %p) {
  %a = call i32 asm sideeffect "nop\0Amov $1, $0", "=r,r,~{memory}"(i32 %x)
  %b = call i32 asm "", "=r,=*m,r,i,~{dirflag}"(ptr elementtype(i32) %p, i32 %a, i32 7)
  ret i32 %b
}
