; PASS: slice 0..2
; LLC: llc-22
; Nothing can stand in for a token or for the object of a lifetime marker, so their users go too.
define i32 @f() convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @sync() [ "convergencectrl"(token %token) ]
  %r = load i32, ptr %slot
  ret i32 %r
}
declare void @sync() convergent
declare token @llvm.experimental.convergence.entry()
declare void @llvm.lifetime.start.p0(ptr)
