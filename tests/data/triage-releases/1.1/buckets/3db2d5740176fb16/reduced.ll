declare double @llvm.sqrt.f64(double)

define double @f(double %a) {
  %b = call double @llvm.sqrt.f64(double %a)
  ret double %b
}
