; PASS: vectors
; LLC: llc-22
; The vectors of four lanes stay, since an intrinsic's name has their type.
define i16 @f(<8 x i16> %x, <8 x i16> %y, <4 x float> %z) {
  %a = add <8 x i16> %x, <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8>
  %b = shufflevector <8 x i16> %a, <8 x i16> %y, <8 x i32> <i32 15, i32 2, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %c = call <4 x float> @llvm.fabs.v4f32(<4 x float> %z)
  %d = extractelement <8 x i16> %b, i32 7
  ret i16 %d
}
declare <4 x float> @llvm.fabs.v4f32(<4 x float>)
