; PASS: slice 3..6
; LLC: llc-22
; One value that loses its use is returned, and the other stored. %unused was so before, and stays.
define float @f(ptr %p, i32 %n, float %scale, i8 %unused) {
  %x = load i32, ptr %p
  %q = sdiv i32 %x, %n
  %w = zext i32 %x to i64
  %a = sitofp i32 %q to float
  %b = uitofp i64 %w to float
  %r = call float @llvm.fma.f32(float %a, float %b, float %scale)
  ret float %r
}
declare float @llvm.fma.f32(float, float, float)
