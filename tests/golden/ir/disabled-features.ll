; PASS: disabled-features
; LLC: llc-22
@g = internal unnamed_addr addrspace(1) constant i32 1, section "data", align 4
declare fastcc noundef i32 @callee(ptr noundef align 4) #1
define dso_local i32 @f(ptr nonnull %p) local_unnamed_addr #0 align 16 {
  %r = tail call fastcc noundef i32 @callee(ptr noundef align 4 %p) #1
  ret i32 %r
}
attributes #0 = { noinline optnone alignstack=16 "target-cpu"="znver3" "target-features"="+avx,-sse4a,+avx" }
attributes #1 = { cold memory(none) }
