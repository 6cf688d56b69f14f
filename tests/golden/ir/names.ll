; PASS: names
; LLC: llc-22
; Names that mean something in MIR are ordinary here. The type %0 and the value %0 part ways, and
; the block address in another function follows its label. The personality keeps its name.
%0 = type { i32 }
$"secret name" = comdat any
@counter = global %0 zeroinitializer
declare i32 @__gxx_personality_v0(...)
declare void @log(%0 %entry, ptr byval(%0) %copy)
define ptr @address() {
  ret ptr blockaddress(@"secret name", %bb.1)
}
define void @"secret name"(%0 %0, i8 %unused) comdat personality ptr @__gxx_personality_v0 {
entry:
  %stack.0 = alloca %0
  %ir.x = extractvalue %0 %0, 0
  br label %bb.1
bb.1:
  %const.2 = add i32 %ir.x, 1
  call void @log(%0 %0, ptr byval(%0) @counter)
  ret void
}
