; RUN: llc -mtriple=x86_64 -global-isel %s -o -
declare double @llvm.sqrt.f64(double)
define double @f(double %x) {
  %r = call double @llvm.sqrt.f64(double %x)
  ret double %r
}
