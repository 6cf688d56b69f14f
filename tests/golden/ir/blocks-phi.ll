; PASS: blocks 0..2
; LLC: llc-22
; The PHI takes from the entry what it took from the last of the deleted blocks.
define i32 @f(i1 %c, i32 %x) {
entry:
  br i1 %c, label %first, label %other
first:
  br label %second
second:
  br label %join
other:
  br label %join
join:
  %r = phi i32 [ %x, %second ], [ 7, %other ]
  ret i32 %r
}
