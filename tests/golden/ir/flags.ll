; PASS: flags
; LLC: llc-22
define void @f(ptr %p, i32 %x, float %y) personality ptr null {
  %a = add nuw nsw i32 %x, 1
  %b = fmul nnan arcp float %y, %y, !fpmath !0
  %c = load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 4
  store i32 %a, ptr getelementptr inbounds (i8, ptr @f, i64 4), align 1
  %d = cmpxchg weak ptr %p, i32 0, i32 1 seq_cst monotonic, align 4
  tail call void %p() [ "deopt"(i32 %x), "other"() ]
  invoke void %p() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } catch ptr null filter [1 x ptr] [ptr @f]
  br label %done
done:
  ret void
}
!0 = !{float 2.5}
