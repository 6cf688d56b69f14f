; PASS: attributes
; LLC: llc-22 -mtriple=amdgcn
; Without these, the back end could fail for a reason of our own making.
define amdgpu_ps float @f(float inreg noundef %x) nounwind "target-cpu"="gfx900" {
  %r = call float @llvm.amdgcn.rcp.f32(float %x)
  ret float %r
}
declare float @llvm.amdgcn.rcp.f32(float)
