; RUN: llc -mtriple=bpfel %s
define double @f(double %a, double %b) {
  %c = fdiv double %a, %b
  ret double %c
}
