; PASS: blocks 2..4
; LLC: llc-22
; The latch and the pad go. The invoke becomes a call.
declare i32 @may_throw(i32)
declare i32 @__gxx_personality_v0(...)
define i32 @f(i32 %n, ptr %p) personality ptr @__gxx_personality_v0 {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %got = invoke i32 @may_throw(i32 %i) to label %body unwind label %pad
body:
  store i32 %got, ptr %p
  %next = add i32 %i, 1
  br label %latch
latch:
  %more = icmp ult i32 %next, %n
  br i1 %more, label %head, label %done
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
done:
  ret i32 %got
}
