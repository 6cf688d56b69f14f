; PASS: functions 0..2
; LLC: llc-22
; @called stays as a declaration, and so does its alias. What only the bodies used goes.
$called = comdat any
@only_here = global i8 0
@never_used = global i8 0
@table = constant ptr blockaddress(@called, %again)
@other_name = alias void (i32), ptr @called
define linkonce_odr void @called(i32 %n) comdat personality ptr null {
  br label %again
again:
  store i8 1, ptr @only_here
  ret void
}
define void @0() { ret void }
define void @1() {
  call void @other_name(i32 1)
  call void @called(i32 2)
  ret void
}
