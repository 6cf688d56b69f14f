; PASS: names
; LLC: llc-22
; The kind is one of LLVM's words. The family is the user's.
declare void @release(ptr allocptr) allockind("free") "alloc-family"="acme"
