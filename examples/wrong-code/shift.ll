; llc 14 shifts by all 64 bits of %count, although only 37 of them count. This exits with 0 if it
; is compiled rightly.
define i64 @shift(i64 %word, i64 %count) {
  %narrow = trunc i64 %word to i37
  %by = trunc i64 %count to i37
  %shifted = call i37 @llvm.fshl.i37(i37 %narrow, i37 0, i37 %by)
  %wide = zext i37 %shifted to i64
  ret i64 %wide
}

define i64 @mix(i64 %seed) {
  %big = shl i64 %seed, 37
  %count = or i64 %big, 3
  %shifted = call i64 @shift(i64 %seed, i64 %count)
  %mixed = mul i64 %shifted, 5
  ret i64 %mixed
}

define i32 @main() {
  %mixed = call i64 @mix(i64 1)
  %wrong = icmp ne i64 %mixed, 40
  %status = zext i1 %wrong to i32
  ret i32 %status
}

declare i37 @llvm.fshl.i37(i37, i37, i37)
