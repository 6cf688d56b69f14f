; GlobalISel for RISC-V cannot legalize llvm.ucmp in LLVM 19, and can in 22.
define i32 @order(i32 %a, i32 %b, ptr %count) {
  %seen = load i32, ptr %count
  %more = add i32 %seen, 1
  store i32 %more, ptr %count
  %sign = call i8 @llvm.ucmp.i8.i32(i32 %a, i32 %b)
  %wide = sext i8 %sign to i32
  ret i32 %wide
}
