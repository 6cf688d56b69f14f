; PASS: numbers
; LLC: llc-22
define void @f() #7 {
  ret void, !note !40
}
attributes #7 = { cold }
!40 = !{!12}
!12 = !{}
