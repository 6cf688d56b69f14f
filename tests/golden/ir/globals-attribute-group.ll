; PASS: globals
; LLC: llc-22
; As with "#pragma clang section". No comma may be left before the group.
$g = comdat any
@g = global i32 3, comdat, !kind !0 #0
define ptr @f() {
  ret ptr @g
}
attributes #0 = { "data-section"="mine" }
!0 = !{}
