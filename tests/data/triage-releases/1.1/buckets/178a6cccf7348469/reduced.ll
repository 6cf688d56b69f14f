define <2 x i1> @f(ptr %a) {
  %b = load <2 x i1>, ptr %a
  ret <2 x i1> %b
}
