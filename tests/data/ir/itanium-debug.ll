; LLC: llc-22
; clang-22 --target=x86_64-linux-gnu -O1 -g exceptions.cpp
source_filename = "exceptions.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Guard = type { i32 }

$_Z5twiceIfET_S0_ = comdat any

$_Z5twiceIiET_S0_ = comdat any

$_ZZ5twiceIfET_S0_E5calls = comdat any

$_ZGVZ5twiceIfET_S0_E5calls = comdat any

$_ZZ5twiceIiET_S0_E5calls = comdat any

$_ZGVZ5twiceIiET_S0_E5calls = comdat any

@_ZTIi = external constant ptr
@_ZTIl = external constant ptr
@_ZZ5twiceIfET_S0_E5calls = linkonce_odr dso_local local_unnamed_addr global i32 0, comdat, align 4, !dbg !0
@_ZGVZ5twiceIfET_S0_E5calls = linkonce_odr dso_local global i64 0, comdat, align 8
@_ZZ5twiceIiET_S0_E5calls = linkonce_odr dso_local local_unnamed_addr global i32 0, comdat, align 4, !dbg !9
@_ZGVZ5twiceIiET_S0_E5calls = linkonce_odr dso_local global i64 0, comdat, align 8

define dso_local noundef double @_Z7measurePP5Shapei(ptr noundef readonly captures(none) %0, i32 noundef %1) local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !34 {
  %3 = alloca %struct.Guard, align 4, !DIAssignID !54
    #dbg_assign(i1 poison, !47, !DIExpression(), !54, ptr %3, !DIExpression(), !55)
    #dbg_value(ptr %0, !42, !DIExpression(), !56)
    #dbg_value(i32 %1, !43, !DIExpression(), !56)
    #dbg_value(double 0.000000e+00, !44, !DIExpression(), !56)
    #dbg_value(i32 0, !45, !DIExpression(), !57)
  %4 = icmp sgt i32 %1, 0, !dbg !58
  br i1 %4, label %5, label %67, !dbg !59

5:                                                ; preds = %2
  %6 = zext nneg i32 %1 to i64, !dbg !60
  br label %7, !dbg !61

7:                                                ; preds = %5, %63
  %8 = phi i64 [ 0, %5 ], [ %65, %63 ]
  %9 = phi double [ 0.000000e+00, %5 ], [ %64, %63 ]
    #dbg_value(double %9, !44, !DIExpression(), !56)
    #dbg_value(i64 %8, !45, !DIExpression(), !57)
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #7, !dbg !62
  %10 = trunc nuw nsw i64 %8 to i32, !dbg !63
  invoke void @_ZN5GuardC1Ei(ptr noundef nonnull align 4 dereferenceable(4) %3, i32 noundef %10)
          to label %11 unwind label %25, !dbg !63

11:                                               ; preds = %7
  %12 = getelementptr inbounds nuw ptr, ptr %0, i64 %8, !dbg !64
  %13 = load ptr, ptr %12, align 8, !dbg !64, !tbaa !65
  %14 = invoke noundef float @_Z5twiceIfET_S0_(float noundef 1.500000e+00)
          to label %15 unwind label %29, !dbg !68

15:                                               ; preds = %11
  %16 = load ptr, ptr %13, align 8, !dbg !69, !tbaa !70
  %17 = getelementptr inbounds nuw i8, ptr %16, i64 16, !dbg !69
  %18 = load ptr, ptr %17, align 8, !dbg !69
  %19 = invoke noundef double %18(ptr noundef nonnull align 8 dereferenceable(11) %13, float noundef %14)
          to label %20 unwind label %29, !dbg !69

20:                                               ; preds = %15
  %21 = fadd double %9, %19, !dbg !72
    #dbg_value(double %21, !44, !DIExpression(), !56)
  %22 = trunc nuw nsw i64 %8 to i32, !dbg !73
  %23 = invoke noundef i32 @_Z5twiceIiET_S0_(i32 noundef %22)
          to label %24 unwind label %33, !dbg !73

24:                                               ; preds = %20
  invoke void @_Z5riskyi(i32 noundef %23)
          to label %41 unwind label %33, !dbg !75

25:                                               ; preds = %7
  %26 = landingpad { ptr, i32 }
          catch ptr @_ZTIi
          catch ptr null, !dbg !76
  %27 = extractvalue { ptr, i32 } %26, 0, !dbg !76
  %28 = extractvalue { ptr, i32 } %26, 1, !dbg !76
  br label %46, !dbg !76

29:                                               ; preds = %15, %11
  %30 = landingpad { ptr, i32 }
          catch ptr @_ZTIi
          catch ptr null, !dbg !76
  %31 = extractvalue { ptr, i32 } %30, 0, !dbg !76
  %32 = extractvalue { ptr, i32 } %30, 1, !dbg !76
  br label %42, !dbg !76

33:                                               ; preds = %24, %20
  %34 = landingpad { ptr, i32 }
          catch ptr @_ZTIl
          catch ptr @_ZTIi
          catch ptr null, !dbg !77
  %35 = extractvalue { ptr, i32 } %34, 0, !dbg !77
  %36 = extractvalue { ptr, i32 } %34, 1, !dbg !77
  %37 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIl) #7, !dbg !78
  %38 = icmp eq i32 %36, %37, !dbg !78
  br i1 %38, label %39, label %42, !dbg !78

39:                                               ; preds = %33
  %40 = call ptr @__cxa_begin_catch(ptr %35) #7, !dbg !78
    #dbg_value(i64 poison, !51, !DIExpression(), !55)
  call void @__cxa_end_catch() #7, !dbg !79
  br label %41

41:                                               ; preds = %24, %39
  call void @_ZN5GuardD1Ev(ptr noundef nonnull align 4 dereferenceable(4) %3) #7, !dbg !81
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #7, !dbg !81
  br label %63

42:                                               ; preds = %33, %29
  %43 = phi ptr [ %35, %33 ], [ %31, %29 ], !dbg !76
  %44 = phi i32 [ %36, %33 ], [ %32, %29 ], !dbg !76
  %45 = phi double [ %21, %33 ], [ %9, %29 ], !dbg !56
    #dbg_value(double %45, !44, !DIExpression(), !56)
  call void @_ZN5GuardD1Ev(ptr noundef nonnull align 4 dereferenceable(4) %3) #7, !dbg !81
  br label %46, !dbg !81

46:                                               ; preds = %42, %25
  %47 = phi ptr [ %43, %42 ], [ %27, %25 ], !dbg !76
  %48 = phi i32 [ %44, %42 ], [ %28, %25 ], !dbg !76
  %49 = phi double [ %45, %42 ], [ %9, %25 ], !dbg !56
    #dbg_value(double %49, !44, !DIExpression(), !56)
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #7, !dbg !81
  %50 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #7, !dbg !82
  %51 = icmp eq i32 %48, %50, !dbg !82
  %52 = call ptr @__cxa_begin_catch(ptr %47) #7, !dbg !83
  br i1 %51, label %53, label %57, !dbg !82

53:                                               ; preds = %46
  %54 = load i32, ptr %52, align 4, !dbg !84, !tbaa !30
    #dbg_value(i32 %54, !53, !DIExpression(), !83)
  %55 = icmp sgt i32 %54, 3, !dbg !86
  br i1 %55, label %56, label %60, !dbg !89

56:                                               ; preds = %53
  invoke void @__cxa_rethrow() #8
          to label %69 unwind label %58, !dbg !90

57:                                               ; preds = %46
  call void @__cxa_end_catch(), !dbg !91
  br label %67

58:                                               ; preds = %56
  %59 = landingpad { ptr, i32 }
          cleanup, !dbg !92
  call void @__cxa_end_catch() #7, !dbg !93
  resume { ptr, i32 } %59, !dbg !94

60:                                               ; preds = %53
  %61 = sitofp i32 %54 to double, !dbg !95
  %62 = fsub double %49, %61, !dbg !96
    #dbg_value(double %62, !44, !DIExpression(), !56)
  call void @__cxa_end_catch() #7, !dbg !93
  br label %63, !dbg !93

63:                                               ; preds = %41, %60
  %64 = phi double [ %21, %41 ], [ %62, %60 ], !dbg !83
    #dbg_value(double %64, !44, !DIExpression(), !56)
  %65 = add nuw nsw i64 %8, 1, !dbg !97
    #dbg_value(i64 %65, !45, !DIExpression(), !57)
  %66 = icmp eq i64 %65, %6, !dbg !60
  br i1 %66, label %67, label %7, !dbg !98, !llvm.loop !99

67:                                               ; preds = %63, %2, %57
  %68 = phi double [ %49, %57 ], [ 0.000000e+00, %2 ], [ %64, %63 ], !dbg !56
    #dbg_value(double %68, !44, !DIExpression(), !56)
  ret double %68, !dbg !103

69:                                               ; preds = %56
  unreachable
}

declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

declare !dbg !104 void @_ZN5GuardC1Ei(ptr noundef nonnull align 4 dereferenceable(4), i32 noundef) unnamed_addr #2

declare i32 @__gxx_personality_v0(...)

define linkonce_odr dso_local noundef float @_Z5twiceIfET_S0_(float noundef %0) local_unnamed_addr #3 comdat personality ptr @__gxx_personality_v0 !dbg !2 {
    #dbg_value(float %0, !20, !DIExpression(), !108)
  %2 = load atomic i8, ptr @_ZGVZ5twiceIfET_S0_E5calls acquire, align 8, !dbg !109
  %3 = icmp eq i8 %2, 0, !dbg !109
  br i1 %3, label %4, label %9, !dbg !109, !prof !110

4:                                                ; preds = %1
  %5 = tail call i32 @__cxa_guard_acquire(ptr nonnull @_ZGVZ5twiceIfET_S0_E5calls) #7, !dbg !109
  %6 = icmp eq i32 %5, 0, !dbg !109
  br i1 %6, label %9, label %7, !dbg !109

7:                                                ; preds = %4
  invoke void @_Z5riskyi(i32 noundef 0)
          to label %8 unwind label %13, !dbg !111

8:                                                ; preds = %7
  store i32 0, ptr @_ZZ5twiceIfET_S0_E5calls, align 4, !dbg !112, !tbaa !30
  tail call void @__cxa_guard_release(ptr nonnull @_ZGVZ5twiceIfET_S0_E5calls) #7, !dbg !109
  br label %9, !dbg !109

9:                                                ; preds = %8, %4, %1
  %10 = load i32, ptr @_ZZ5twiceIfET_S0_E5calls, align 4, !dbg !113, !tbaa !30
  %11 = add nsw i32 %10, 1, !dbg !114
  store i32 %11, ptr @_ZZ5twiceIfET_S0_E5calls, align 4, !dbg !115, !tbaa !30
  %12 = fadd float %0, %0, !dbg !116
  ret float %12, !dbg !117

13:                                               ; preds = %7
  %14 = landingpad { ptr, i32 }
          cleanup, !dbg !118
  tail call void @__cxa_guard_abort(ptr nonnull @_ZGVZ5twiceIfET_S0_E5calls) #7, !dbg !109
  resume { ptr, i32 } %14, !dbg !109
}

declare !dbg !119 void @_Z5riskyi(i32 noundef) local_unnamed_addr #2

define linkonce_odr dso_local noundef i32 @_Z5twiceIiET_S0_(i32 noundef %0) local_unnamed_addr #3 comdat personality ptr @__gxx_personality_v0 !dbg !11 {
    #dbg_value(i32 %0, !16, !DIExpression(), !122)
  %2 = load atomic i8, ptr @_ZGVZ5twiceIiET_S0_E5calls acquire, align 8, !dbg !123
  %3 = icmp eq i8 %2, 0, !dbg !123
  br i1 %3, label %4, label %9, !dbg !123, !prof !110

4:                                                ; preds = %1
  %5 = tail call i32 @__cxa_guard_acquire(ptr nonnull @_ZGVZ5twiceIiET_S0_E5calls) #7, !dbg !123
  %6 = icmp eq i32 %5, 0, !dbg !123
  br i1 %6, label %9, label %7, !dbg !123

7:                                                ; preds = %4
  invoke void @_Z5riskyi(i32 noundef 0)
          to label %8 unwind label %13, !dbg !124

8:                                                ; preds = %7
  store i32 0, ptr @_ZZ5twiceIiET_S0_E5calls, align 4, !dbg !125, !tbaa !30
  tail call void @__cxa_guard_release(ptr nonnull @_ZGVZ5twiceIiET_S0_E5calls) #7, !dbg !123
  br label %9, !dbg !123

9:                                                ; preds = %8, %4, %1
  %10 = load i32, ptr @_ZZ5twiceIiET_S0_E5calls, align 4, !dbg !126, !tbaa !30
  %11 = add nsw i32 %10, 1, !dbg !127
  store i32 %11, ptr @_ZZ5twiceIiET_S0_E5calls, align 4, !dbg !128, !tbaa !30
  %12 = shl nsw i32 %0, 1, !dbg !129
  ret i32 %12, !dbg !130

13:                                               ; preds = %7
  %14 = landingpad { ptr, i32 }
          cleanup, !dbg !131
  tail call void @__cxa_guard_abort(ptr nonnull @_ZGVZ5twiceIiET_S0_E5calls) #7, !dbg !123
  resume { ptr, i32 } %14, !dbg !123
}

declare i32 @llvm.eh.typeid.for.p0(ptr) #4

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

declare !dbg !132 void @_ZN5GuardD1Ev(ptr noundef nonnull align 4 dereferenceable(4)) unnamed_addr #5

declare void @__cxa_rethrow() local_unnamed_addr

declare i32 @__cxa_guard_acquire(ptr) local_unnamed_addr #6

declare void @__cxa_guard_abort(ptr) local_unnamed_addr #6

declare void @__cxa_guard_release(ptr) local_unnamed_addr #6

attributes #0 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress noinline uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nofree nosync nounwind memory(none) }
attributes #5 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nofree nounwind }
attributes #7 = { nounwind }
attributes #8 = { noreturn }

!llvm.dbg.cu = !{!7}
!llvm.module.flags = !{!23, !24, !25, !26, !27, !28, !29}
!llvm.errno.tbaa = !{!30}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "calls", scope: !2, file: !3, line: 16, type: !14, isLocal: false, isDefinition: true)
!2 = distinct !DISubprogram(name: "twice<float>", linkageName: "_Z5twiceIfET_S0_", scope: !3, file: !3, line: 15, type: !4, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !7, templateParams: !21, retainedNodes: !19, keyInstructions: true)
!3 = !DIFile(filename: "exceptions.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "fd5909d1c544fbf15a7ff05a5c31df87")
!4 = !DISubroutineType(types: !5)
!5 = !{!6, !6}
!6 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!7 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !8, splitDebugInlining: false, nameTableKind: None)
!8 = !{!0, !9}
!9 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression())
!10 = distinct !DIGlobalVariable(name: "calls", scope: !11, file: !3, line: 16, type: !14, isLocal: false, isDefinition: true)
!11 = distinct !DISubprogram(name: "twice<int>", linkageName: "_Z5twiceIiET_S0_", scope: !3, file: !3, line: 15, type: !12, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !7, templateParams: !17, retainedNodes: !15, keyInstructions: true)
!12 = !DISubroutineType(types: !13)
!13 = !{!14, !14}
!14 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!15 = !{!16}
!16 = !DILocalVariable(name: "value", arg: 1, scope: !11, file: !3, line: 15, type: !14)
!17 = !{!18}
!18 = !DITemplateTypeParameter(name: "T", type: !14)
!19 = !{!20}
!20 = !DILocalVariable(name: "value", arg: 1, scope: !2, file: !3, line: 15, type: !6)
!21 = !{!22}
!22 = !DITemplateTypeParameter(name: "T", type: !6)
!23 = !{i32 7, !"Dwarf Version", i32 5}
!24 = !{i32 2, !"Debug Info Version", i32 3}
!25 = !{i32 1, !"wchar_size", i32 4}
!26 = !{i32 8, !"PIC Level", i32 2}
!27 = !{i32 7, !"PIE Level", i32 2}
!28 = !{i32 7, !"uwtable", i32 2}
!29 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!30 = !{!31, !31, i64 0}
!31 = !{!"int", !32, i64 0}
!32 = !{!"omnipotent char", !33, i64 0}
!33 = !{!"Simple C++ TBAA"}
!34 = distinct !DISubprogram(name: "measure", linkageName: "_Z7measurePP5Shapei", scope: !3, file: !3, line: 21, type: !35, scopeLine: 21, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !7, retainedNodes: !41, keyInstructions: true)
!35 = !DISubroutineType(types: !36)
!36 = !{!37, !38, !14}
!37 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!38 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !39, size: 64)
!39 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !40, size: 64)
!40 = !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !3, line: 7, size: 128, flags: DIFlagFwdDecl | DIFlagNonTrivial, identifier: "_ZTS5Shape")
!41 = !{!42, !43, !44, !45, !47, !51, !53}
!42 = !DILocalVariable(name: "shapes", arg: 1, scope: !34, file: !3, line: 21, type: !38)
!43 = !DILocalVariable(name: "count", arg: 2, scope: !34, file: !3, line: 21, type: !14)
!44 = !DILocalVariable(name: "sum", scope: !34, file: !3, line: 22, type: !37)
!45 = !DILocalVariable(name: "i", scope: !46, file: !3, line: 23, type: !14)
!46 = distinct !DILexicalBlock(scope: !34, file: !3, line: 23, column: 3)
!47 = !DILocalVariable(name: "guard", scope: !48, file: !3, line: 25, type: !50)
!48 = distinct !DILexicalBlock(scope: !49, file: !3, line: 24, column: 9)
!49 = distinct !DILexicalBlock(scope: !46, file: !3, line: 23, column: 3)
!50 = !DICompositeType(tag: DW_TAG_structure_type, name: "Guard", file: !3, line: 1, size: 32, flags: DIFlagFwdDecl | DIFlagNonTrivial, identifier: "_ZTS5Guard")
!51 = !DILocalVariable(scope: !48, file: !3, line: 29, type: !52)
!52 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!53 = !DILocalVariable(name: "code", scope: !49, file: !3, line: 32, type: !14)
!54 = distinct !DIAssignID()
!55 = !DILocation(line: 0, scope: !48)
!56 = !DILocation(line: 0, scope: !34)
!57 = !DILocation(line: 0, scope: !46)
!58 = !DILocation(line: 23, column: 21, scope: !49, atomGroup: 16, atomRank: 1)
!59 = !DILocation(line: 23, column: 3, scope: !46, atomGroup: 17, atomRank: 1)
!60 = !DILocation(line: 23, column: 21, scope: !49, atomGroup: 3, atomRank: 1)
!61 = !DILocation(line: 23, column: 3, scope: !46)
!62 = !DILocation(line: 25, column: 7, scope: !48)
!63 = !DILocation(line: 25, column: 13, scope: !48)
!64 = !DILocation(line: 26, column: 14, scope: !48)
!65 = !{!66, !66, i64 0}
!66 = !{!"p1 _ZTS5Shape", !67, i64 0}
!67 = !{!"any pointer", !32, i64 0}
!68 = !DILocation(line: 26, column: 30, scope: !48)
!69 = !DILocation(line: 26, column: 25, scope: !48)
!70 = !{!71, !71, i64 0}
!71 = !{!"vtable pointer", !33, i64 0}
!72 = !DILocation(line: 26, column: 11, scope: !48, atomGroup: 5, atomRank: 2)
!73 = !DILocation(line: 28, column: 15, scope: !74)
!74 = distinct !DILexicalBlock(scope: !48, file: !3, line: 27, column: 11)
!75 = !DILocation(line: 28, column: 9, scope: !74)
!76 = !DILocation(line: 40, column: 1, scope: !48)
!77 = !DILocation(line: 40, column: 1, scope: !74)
!78 = !DILocation(line: 29, column: 7, scope: !74)
!79 = !DILocation(line: 31, column: 7, scope: !80)
!80 = distinct !DILexicalBlock(scope: !48, file: !3, line: 29, column: 22)
!81 = !DILocation(line: 32, column: 5, scope: !49)
!82 = !DILocation(line: 32, column: 5, scope: !48)
!83 = !DILocation(line: 0, scope: !49)
!84 = !DILocation(line: 38, column: 5, scope: !85, atomGroup: 9, atomRank: 2)
!85 = distinct !DILexicalBlock(scope: !49, file: !3, line: 36, column: 19)
!86 = !DILocation(line: 33, column: 16, scope: !87, atomGroup: 10, atomRank: 2)
!87 = distinct !DILexicalBlock(scope: !88, file: !3, line: 33, column: 11)
!88 = distinct !DILexicalBlock(scope: !49, file: !3, line: 32, column: 24)
!89 = !DILocation(line: 33, column: 16, scope: !87, atomGroup: 10, atomRank: 1)
!90 = !DILocation(line: 34, column: 9, scope: !87)
!91 = !DILocation(line: 38, column: 5, scope: !85)
!92 = !DILocation(line: 40, column: 1, scope: !87)
!93 = !DILocation(line: 36, column: 5, scope: !88)
!94 = !DILocation(line: 40, column: 1, scope: !34)
!95 = !DILocation(line: 35, column: 14, scope: !88)
!96 = !DILocation(line: 35, column: 11, scope: !88, atomGroup: 11, atomRank: 2)
!97 = !DILocation(line: 23, column: 31, scope: !49, atomGroup: 12, atomRank: 2)
!98 = !DILocation(line: 23, column: 3, scope: !46, atomGroup: 4, atomRank: 1)
!99 = distinct !{!99, !61, !100, !101, !102}
!100 = !DILocation(line: 38, column: 5, scope: !46)
!101 = !{!"llvm.loop.mustprogress"}
!102 = !{!"llvm.loop.unroll.disable"}
!103 = !DILocation(line: 39, column: 3, scope: !34, atomGroup: 15, atomRank: 1)
!104 = !DISubprogram(name: "Guard", linkageName: "_ZN5GuardC1Ei", scope: !50, file: !3, line: 2, type: !105, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!105 = !DISubroutineType(types: !106)
!106 = !{null, !107, !14}
!107 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !50, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!108 = !DILocation(line: 0, scope: !2)
!109 = !DILocation(line: 16, column: 3, scope: !2)
!110 = !{!"branch_weights", i32 1, i32 1048575}
!111 = !DILocation(line: 16, column: 23, scope: !2)
!112 = !DILocation(line: 16, column: 3, scope: !2, atomGroup: 1, atomRank: 1)
!113 = !DILocation(line: 17, column: 8, scope: !2)
!114 = !DILocation(line: 17, column: 8, scope: !2, atomGroup: 2, atomRank: 2)
!115 = !DILocation(line: 17, column: 8, scope: !2, atomGroup: 2, atomRank: 1)
!116 = !DILocation(line: 18, column: 16, scope: !2, atomGroup: 3, atomRank: 2)
!117 = !DILocation(line: 18, column: 3, scope: !2, atomGroup: 3, atomRank: 1)
!118 = !DILocation(line: 19, column: 1, scope: !2)
!119 = !DISubprogram(name: "risky", linkageName: "_Z5riskyi", scope: !3, file: !3, line: 13, type: !120, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!120 = !DISubroutineType(types: !121)
!121 = !{null, !14}
!122 = !DILocation(line: 0, scope: !11)
!123 = !DILocation(line: 16, column: 3, scope: !11)
!124 = !DILocation(line: 16, column: 23, scope: !11)
!125 = !DILocation(line: 16, column: 3, scope: !11, atomGroup: 1, atomRank: 1)
!126 = !DILocation(line: 17, column: 8, scope: !11)
!127 = !DILocation(line: 17, column: 8, scope: !11, atomGroup: 2, atomRank: 2)
!128 = !DILocation(line: 17, column: 8, scope: !11, atomGroup: 2, atomRank: 1)
!129 = !DILocation(line: 18, column: 16, scope: !11, atomGroup: 3, atomRank: 2)
!130 = !DILocation(line: 18, column: 3, scope: !11, atomGroup: 3, atomRank: 1)
!131 = !DILocation(line: 19, column: 1, scope: !11)
!132 = !DISubprogram(name: "~Guard", linkageName: "_ZN5GuardD1Ev", scope: !50, file: !3, line: 3, type: !133, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!133 = !DISubroutineType(types: !134)
!134 = !{null, !107}
