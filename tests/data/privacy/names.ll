; ModuleID = 'acme.c'
source_filename = "acme/llvm.c"
target triple = "x86_64-unknown-linux-gnu"
module asm ".globl acme_asm"
module asm "acme_asm: .ascii \22/home/acme/x\22 # acme comment"
%struct.acme = type { i32 }
%"class.acme::x" = type { i32 }
$acme_c = comdat any
@acme_g = global %struct.acme zeroinitializer, section "acme_sec", partition "acme_part", comdat($acme_c), !acme_kind !0 #1
@acme_s = private constant [5 x i8] c"acme\00"
@acme_t = private constant %"class.acme::x" zeroinitializer, section ".llvm.acme"
@acme_alias = alias i32, ptr @acme_g
@"\01acme_raw" = global i32 0
declare void @acme_ext(i32) "acme-key"="acme value" "acme-flag"
declare i32 @acme_pers(...)
declare i1 @llvm.type.test(ptr, metadata)
declare i64 @llvm.read_register.i64(metadata)
declare void @llvm.codeview.annotation(metadata)
declare %struct.acme @llvm.ssa.copy.s_struct.acmes(%struct.acme)
define i32 @acme_f(i32 %acme_a, ptr %acme_p) #0 section "acme_text" personality ptr @acme_pers !section_prefix !8 !pcsections !7 {
acme_entry:
  %acme_slot = alloca i32 ; acme comment
  store volatile i32 %acme_a, ptr %acme_slot, !annotation !0, !acme_kind !1, !tbaa !9
  call void asm sideeffect "call acme_ext; movl $0, acme_g(%rip) # acme", "r,~{dirflag}"(i32 %acme_a), !srcloc !3
  call void @acme_ext(i32 1) "trap-func-name"="acme_trap"
  call void @llvm.codeview.annotation(metadata !0)
  %acme_l = load atomic i32, ptr %acme_p syncscope("acme") seq_cst, align 4, !alias.scope !6
  br label %acme_next
acme_next:
  ret i32 %acme_l
}
attributes #0 = { nounwind "probe-stack"="acme_probe" "no-builtin-acme" "target-cpu"="x86-64" "frame-pointer"="all" "_ZGVbN4v_acme" "instrument-function-entry"="acme_enter" }
attributes #1 = { "bss-section"="acme" }
!acme.named = !{!0}
!llvm.ident = !{!1}
!llvm.linker.options = !{}
!llvm.dependent-libraries = !{!0}
!llvm.module.flags = !{!2, !11, !12}
!0 = !{!"acme_lone"}
!1 = !{!"acme"}
!2 = !{i32 1, !"acme_flag", !"acme_value"}
!3 = !{i64 5}
!4 = !{!"acme domain"}
!5 = !{!"acme_scope", !4}
!6 = !{!5}
!7 = !{!"acme_pcs"}
!8 = !{!"function_section_prefix", !"acme"}
!9 = !{!10, !10, i64 0}
!10 = !{!"acme_int", !13, i64 0}
!13 = !{!"acme_root"}
!11 = !{i32 1, !"stack-protector-guard-symbol", !"acme_guard"}
!12 = !{i32 1, !"wchar_size", i32 4}
