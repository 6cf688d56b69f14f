; PASS: slice 1..2
; LLC: llc-22 -mtriple=amdgcn
; A kernel cannot return the value.
define amdgpu_kernel void @f(i32 %x, ptr addrspace(1) %out) {
  %y = mul i32 %x, 3
  store i32 %y, ptr addrspace(1) %out
  ret void
}
