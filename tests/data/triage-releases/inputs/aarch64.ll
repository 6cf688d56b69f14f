; RUN: llc -mtriple=aarch64 -global-isel %s -o -
define <2 x i1> @f(ptr %p) {
  %v = load <2 x i1>, ptr %p
  ret <2 x i1> %v
}
