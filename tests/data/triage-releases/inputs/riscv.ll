; RUN: llc -mtriple=riscv64 -mattr=+v -global-isel %s -o -
define void @f(ptr %p, ptr %q) {
  %v = load <2 x i64>, ptr %p
  store <2 x i64> %v, ptr %q
  ret void
}
