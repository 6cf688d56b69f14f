; PASS: edges 0..2
; LLC: llc-22
; The last case takes the place of the default. Numbers would have gaps, so they become names.
define i32 @f(i32 %0) {
  switch i32 %0, label %2 [ i32 1, label %3 i32 2, label %3 i32 3, label %4 ], !prof !0
2:
  unreachable
3:
  %x = phi i32 [ 5, %1 ], [ 5, %1 ]
  ret i32 %x
4:
  ret i32 %0
}
!0 = !{!"branch_weights", i32 1, i32 2, i32 3, i32 4}
