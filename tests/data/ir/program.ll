; LLC: llc-22 -mtriple=x86_64-linux-gnu -relocation-model=pic
; A whole program, which exits with 42, and has every kind of symbol that is hard to link to.
$shared = comdat any
$pair = comdat any

@0 = private constant i32 3
@count = internal global i32 0
@in_pair = internal global i32 4, comdat($pair)
@local = internal thread_local global i32 5
@targets = internal constant [2 x ptr] [ptr blockaddress(@jump, %low), ptr blockaddress(@jump, %high)]
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]
@second_name = internal alias i32 (), ptr @abs
@picked = ifunc i32 (), ptr @pick

module asm ".text; .globl from_assembly; from_assembly: jmp in_assembly"

declare i32 @from_assembly()

define internal void @start() {
  %old = load i32, ptr @count
  %new = add i32 %old, 1
  store i32 %new, ptr @count
  ret void
}

define internal i32 @abs() {
  %r = load i32, ptr @0
  ret i32 %r
}

define internal ptr @pick() {
  ret ptr @1
}

define private i32 @1() {
  %r = load i32, ptr @local
  ret i32 %r
}

define internal i32 @in_assembly() {
  ret i32 6
}

define linkonce_odr i32 @shared() comdat {
  ret i32 7
}

define external i32 @pair() comdat {
  %r = load i32, ptr @in_pair
  ret i32 %r
}

define internal i32 @jump(i32 %which) {
  %slot = getelementptr ptr, ptr @targets, i32 %which
  %target = load ptr, ptr %slot
  indirectbr ptr %target, [label %low, label %high]
low:
  ret i32 0
high:
  ret i32 16
}

define i32 @main() {
  %a = load i32, ptr @count
  %b = call i32 @second_name()
  %c = call i32 @picked()
  %d = call i32 @from_assembly()
  %e = call i32 @shared()
  %f = call i32 @pair()
  %g = call i32 @jump(i32 %a)
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %ef = add i32 %e, %f
  %abcd = add i32 %ab, %cd
  %efg = add i32 %ef, %g
  %sum = add i32 %abcd, %efg
  ret i32 %sum
}
