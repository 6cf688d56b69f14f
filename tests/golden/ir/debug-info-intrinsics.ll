; PASS: debug-info
; LLC: llc-14
define void @f(i32 %x, i1 %c) !dbg !3 {
  call void @llvm.dbg.value(metadata i32 %x, metadata !4, metadata !DIExpression()), !dbg !5
  br label %inner, !dbg !5
inner:
  br i1 %c, label %inner, label %outer, !llvm.loop !8
outer:
  br label %inner, !llvm.loop !9
}
declare void @llvm.dbg.value(metadata, metadata, metadata)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !11}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "cc", emissionKind: FullDebug)
!1 = !DIFile(filename: "secret.c", directory: "/home", checksumkind: CSK_MD5, checksum: "00000000000000000000000000000000")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 1, unit: !0)
!4 = !DILocalVariable(name: "x", scope: !6, file: !1, line: 2, type: !7)
!5 = !DILocation(line: 2, column: 3, scope: !6)
!6 = distinct !DILexicalBlock(scope: !3, file: !1, line: 2)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = distinct !{!8, !5, !5}
!9 = distinct !{!9, !5, !10}
!10 = !{!"llvm.loop.mustprogress"}
!11 = !{i32 1, !"wchar_size", i32 4}
