; LLC: llc-14
; clang-14 --target=x86_64-linux-gnu -O1 -g machine.c
source_filename = "machine.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Frame = type { [4 x i64], %struct.Frame*, i32, <8 x i32> }
%struct.__va_list_tag = type { i32, i32, i8*, i8* }

@interpret.labels = internal unnamed_addr constant [3 x i8*] [i8* blockaddress(@interpret, %12), i8* blockaddress(@interpret, %26), i8* blockaddress(@interpret, %45)], align 16, !dbg !0
@root = internal global %struct.Frame { [4 x i64] [i64 1, i64 2, i64 3, i64 4], %struct.Frame* @root, i32 0, <8 x i32> zeroinitializer }, align 32, !dbg !33
@.str = private unnamed_addr constant [6 x i8] c"%d %f\00", align 1
@depth = dso_local thread_local local_unnamed_addr global i32 0, align 4, !dbg !31

@sum_of = dso_local alias i64 (i32, ...), i64 (i32, ...)* @total

define internal i64 @total(i32 noundef %0, ...) #0 !dbg !53 {
  %2 = alloca [1 x %struct.__va_list_tag], align 16
  call void @llvm.dbg.value(metadata i32 %0, metadata !57, metadata !DIExpression()), !dbg !74
  %3 = bitcast [1 x %struct.__va_list_tag]* %2 to i8*, !dbg !75
  call void @llvm.lifetime.start.p0i8(i64 24, i8* nonnull %3) #7, !dbg !75
  call void @llvm.dbg.declare(metadata [1 x %struct.__va_list_tag]* %2, metadata !58, metadata !DIExpression()), !dbg !76
  call void @llvm.va_start(i8* nonnull %3), !dbg !77
  call void @llvm.dbg.value(metadata i64 0, metadata !73, metadata !DIExpression()), !dbg !74
  call void @llvm.dbg.value(metadata i32 %0, metadata !57, metadata !DIExpression()), !dbg !74
  call void @llvm.dbg.value(metadata i32 %0, metadata !57, metadata !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value)), !dbg !74
  %4 = icmp sgt i32 %0, 0, !dbg !78
  br i1 %4, label %5, label %32, !dbg !79

5:                                                ; preds = %1
  call void @llvm.dbg.value(metadata i32 %0, metadata !57, metadata !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value)), !dbg !74
  %6 = getelementptr inbounds [1 x %struct.__va_list_tag], [1 x %struct.__va_list_tag]* %2, i64 0, i64 0, i32 0
  %7 = getelementptr inbounds [1 x %struct.__va_list_tag], [1 x %struct.__va_list_tag]* %2, i64 0, i64 0, i32 2
  %8 = getelementptr inbounds [1 x %struct.__va_list_tag], [1 x %struct.__va_list_tag]* %2, i64 0, i64 0, i32 3
  %9 = load i8*, i8** %8, align 16
  %10 = sext i32 %0 to i64, !dbg !79
  br label %11, !dbg !79

11:                                               ; preds = %5, %24
  %12 = phi i64 [ %10, %5 ], [ %14, %24 ]
  %13 = phi i64 [ 0, %5 ], [ %30, %24 ]
  %14 = add nsw i64 %12, -1, !dbg !80
  call void @llvm.dbg.value(metadata i64 %13, metadata !73, metadata !DIExpression()), !dbg !74
  call void @llvm.dbg.value(metadata i64 %12, metadata !57, metadata !DIExpression()), !dbg !74
  %15 = load i32, i32* %6, align 16, !dbg !81
  %16 = icmp ult i32 %15, 41, !dbg !81
  br i1 %16, label %17, label %21, !dbg !81

17:                                               ; preds = %11
  %18 = sext i32 %15 to i64, !dbg !81
  %19 = getelementptr i8, i8* %9, i64 %18, !dbg !81
  %20 = add i32 %15, 8, !dbg !81
  store i32 %20, i32* %6, align 16, !dbg !81
  br label %24, !dbg !81

21:                                               ; preds = %11
  %22 = load i8*, i8** %7, align 8, !dbg !81
  %23 = getelementptr i8, i8* %22, i64 8, !dbg !81
  store i8* %23, i8** %7, align 8, !dbg !81
  br label %24, !dbg !81

24:                                               ; preds = %21, %17
  %25 = phi i8* [ %19, %17 ], [ %22, %21 ]
  %26 = bitcast i8* %25 to i64*, !dbg !81
  %27 = load i64, i64* %26, align 8, !dbg !81
  %28 = add nsw i64 %12, 6, !dbg !82
  %29 = sdiv i64 %27, %28, !dbg !83
  %30 = add nsw i64 %29, %13, !dbg !84
  call void @llvm.dbg.value(metadata i64 %30, metadata !73, metadata !DIExpression()), !dbg !74
  call void @llvm.dbg.value(metadata i64 %14, metadata !57, metadata !DIExpression()), !dbg !74
  call void @llvm.dbg.value(metadata i64 %14, metadata !57, metadata !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value)), !dbg !74
  %31 = icmp sgt i64 %12, 1, !dbg !78
  br i1 %31, label %11, label %32, !dbg !79, !llvm.loop !85

32:                                               ; preds = %24, %1
  %33 = phi i64 [ 0, %1 ], [ %30, %24 ], !dbg !74
  call void @llvm.va_end(i8* %3), !dbg !89
  call void @llvm.lifetime.end.p0i8(i64 24, i8* nonnull %3) #7, !dbg !90
  ret i64 %33, !dbg !91
}

define dso_local i64 @interpret(i8* nocapture noundef readonly %0, %struct.Frame* noundef %1, void (%struct.Frame*)* nocapture noundef readonly %2) #1 !dbg !2 {
  call void @llvm.dbg.value(metadata i8* %0, metadata !36, metadata !DIExpression()), !dbg !92
  call void @llvm.dbg.value(metadata %struct.Frame* %1, metadata !37, metadata !DIExpression()), !dbg !92
  call void @llvm.dbg.value(metadata void (%struct.Frame*)* %2, metadata !38, metadata !DIExpression()), !dbg !92
  %4 = getelementptr inbounds i8, i8* %0, i64 1, !dbg !93
  call void @llvm.dbg.value(metadata i8* %4, metadata !36, metadata !DIExpression()), !dbg !92
  br label %5, !dbg !94

5:                                                ; preds = %42, %3
  %6 = phi %struct.Frame* [ %43, %42 ], [ %1, %3 ]
  %7 = phi i8* [ %44, %42 ], [ %4, %3 ]
  %8 = phi i8* [ %27, %42 ], [ %0, %3 ]
  %9 = getelementptr inbounds %struct.Frame, %struct.Frame* %6, i64 0, i32 3
  %10 = getelementptr inbounds %struct.Frame, %struct.Frame* %6, i64 0, i32 2
  %11 = getelementptr inbounds %struct.Frame, %struct.Frame* %6, i64 0, i32 0, i64 1
  br label %50

12:                                               ; preds = %50
  call void @llvm.dbg.label(metadata !39), !dbg !95
  %13 = load <8 x i32>, <8 x i32>* %9, align 32, !dbg !96, !tbaa !97
  %14 = load <8 x i32>, <8 x i32>* getelementptr inbounds (%struct.Frame, %struct.Frame* @root, i64 0, i32 3), align 32, !dbg !100, !tbaa !97
  %15 = shufflevector <8 x i32> %13, <8 x i32> %14, <8 x i32> <i32 7, i32 8, i32 1, i32 9, i32 3, i32 12, i32 0, i32 15>, !dbg !101
  %16 = add <8 x i32> %15, %13, !dbg !102
  store <8 x i32> %16, <8 x i32>* %9, align 32, !dbg !102, !tbaa !97
  %17 = extractelement <8 x i32> %16, i64 5, !dbg !103
  %18 = atomicrmw add i32* %10, i32 %17 seq_cst, align 4, !dbg !104
  %19 = load i64, i64* %11, align 8, !dbg !105, !tbaa !106
  %20 = load i8, i8* %51, align 1, !dbg !108, !tbaa !97
  %21 = zext i8 %20 to i64, !dbg !109
  %22 = getelementptr inbounds %struct.Frame, %struct.Frame* %6, i64 0, i32 0, i64 %21, !dbg !109
  %23 = load i64, i64* %22, align 8, !dbg !109, !tbaa !106
  %24 = call i64 asm sideeffect "nop\0A\09add $1, $0", "=r,r,0,~{cc},~{dirflag},~{fpsr},~{flags}"(i64 %23, i64 %19) #7, !dbg !105, !srcloc !110
  store i64 %24, i64* %11, align 8, !dbg !105, !tbaa !106
  %25 = getelementptr inbounds i8, i8* %51, i64 1, !dbg !111
  call void @llvm.dbg.value(metadata i8* %25, metadata !36, metadata !DIExpression()), !dbg !92
  br label %50, !dbg !112

26:                                               ; preds = %50
  call void @llvm.dbg.label(metadata !40), !dbg !113
  %27 = getelementptr inbounds i8, i8* %51, i64 1, !dbg !114
  call void @llvm.dbg.value(metadata i8* %27, metadata !36, metadata !DIExpression()), !dbg !92
  %28 = load i8, i8* %51, align 1, !dbg !115, !tbaa !97
  switch i8 %28, label %42 [
    i8 1, label %29
    i8 4, label %29
    i8 2, label %30
    i8 9, label %38
  ], !dbg !116

29:                                               ; preds = %26, %26
  call void %2(%struct.Frame* noundef byval(%struct.Frame) align 32 %6) #7, !dbg !117
  br label %42, !dbg !119

30:                                               ; preds = %26
  %31 = load i32, i32* @depth, align 4, !dbg !120, !tbaa !121
  %32 = add nsw i32 %31, 1, !dbg !120
  store i32 %32, i32* @depth, align 4, !dbg !120, !tbaa !121
  %33 = getelementptr inbounds %struct.Frame, %struct.Frame* %6, i64 0, i32 0, i64 2, !dbg !123
  %34 = load i64, i64* %33, align 16, !dbg !123, !tbaa !106
  %35 = sitofp i64 %34 to double, !dbg !123
  %36 = fmul double %35, 1.000000e+10, !dbg !124
  %37 = call i32 (i8*, ...) @report(i8* noundef getelementptr inbounds ([6 x i8], [6 x i8]* @.str, i64 0, i64 0), i32 noundef %31, double noundef %36) #7, !dbg !125
  br label %42, !dbg !126

38:                                               ; preds = %26
  callbr void asm sideeffect "jz ${0:l}", "i,~{dirflag},~{fpsr},~{flags}"(i8* blockaddress(@interpret, %45)) #7
          to label %39 [label %45], !dbg !127, !srcloc !128

39:                                               ; preds = %38
  %40 = getelementptr inbounds %struct.Frame, %struct.Frame* %6, i64 0, i32 1, !dbg !129
  %41 = load %struct.Frame*, %struct.Frame** %40, align 32, !dbg !129, !tbaa !130
  call void @llvm.dbg.value(metadata %struct.Frame* %41, metadata !37, metadata !DIExpression()), !dbg !92
  br label %42, !dbg !133

42:                                               ; preds = %39, %26, %30, %29
  %43 = phi %struct.Frame* [ %6, %26 ], [ %41, %39 ], [ %6, %30 ], [ %6, %29 ]
  call void @llvm.dbg.value(metadata %struct.Frame* %43, metadata !37, metadata !DIExpression()), !dbg !92
  %44 = getelementptr inbounds i8, i8* %51, i64 2, !dbg !134
  call void @llvm.dbg.value(metadata i8* %44, metadata !36, metadata !DIExpression()), !dbg !92
  br label %5, !dbg !135

45:                                               ; preds = %38, %50
  call void @llvm.dbg.label(metadata !41), !dbg !136
  %46 = getelementptr inbounds %struct.Frame, %struct.Frame* %6, i64 0, i32 0, i64 0, !dbg !137
  %47 = load i64, i64* %46, align 32, !dbg !137, !tbaa !106
  %48 = load i64, i64* getelementptr inbounds (%struct.Frame, %struct.Frame* @root, i64 0, i32 0, i64 3), align 8, !dbg !138, !tbaa !106
  %49 = call i64 (i32, ...) @total(i32 noundef 2, i64 noundef %47, i64 noundef %48), !dbg !139
  ret i64 %49, !dbg !140

50:                                               ; preds = %5, %12
  %51 = phi i8* [ %25, %12 ], [ %7, %5 ], !dbg !92
  %52 = phi i8* [ %51, %12 ], [ %8, %5 ]
  %53 = load i8, i8* %52, align 1, !dbg !92, !tbaa !97
  %54 = zext i8 %53 to i64, !dbg !92
  %55 = getelementptr inbounds [3 x i8*], [3 x i8*]* @interpret.labels, i64 0, i64 %54, !dbg !92
  %56 = load i8*, i8** %55, align 8, !dbg !92, !tbaa !141
  call void @llvm.dbg.value(metadata i8* %51, metadata !36, metadata !DIExpression()), !dbg !92
  call void @llvm.dbg.value(metadata %struct.Frame* %6, metadata !37, metadata !DIExpression()), !dbg !92
  indirectbr i8* %56, [label %12, label %26, label %45]
}

declare void @llvm.dbg.declare(metadata, metadata, metadata) #2

declare void @llvm.dbg.label(metadata) #2

declare !dbg !142 i32 @report(i8* noundef, ...) local_unnamed_addr #3

declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture) #4

declare void @llvm.va_start(i8*) #5

declare void @llvm.va_end(i8*) #5

declare void @llvm.lifetime.end.p0i8(i64 immarg, i8* nocapture) #4

declare void @llvm.dbg.value(metadata, metadata, metadata) #6

attributes #0 = { nofree noinline nosync nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nofree nosync nounwind readnone speculatable willreturn }
attributes #3 = { "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { argmemonly mustprogress nofree nosync nounwind willreturn }
attributes #5 = { mustprogress nofree nosync nounwind willreturn }
attributes #6 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #7 = { nounwind }

!llvm.dbg.cu = !{!29}
!llvm.module.flags = !{!47, !48, !49, !50, !51, !52}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "labels", scope: !2, file: !3, line: 29, type: !42, isLocal: true, isDefinition: true)
!2 = distinct !DISubprogram(name: "interpret", scope: !3, file: !3, line: 28, type: !4, scopeLine: 28, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !29, retainedNodes: !35)
!3 = !DIFile(filename: "machine.c", directory: ".", checksumkind: CSK_MD5, checksum: "26f45ad8c265ecb0cd163c97a7e43127")
!4 = !DISubroutineType(types: !5)
!5 = !{!6, !7, !10, !26}
!6 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64)
!8 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !9)
!9 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!10 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !11, size: 64)
!11 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Frame", file: !3, line: 5, size: 768, elements: !12)
!12 = !{!13, !17, !18, !21}
!13 = !DIDerivedType(tag: DW_TAG_member, name: "slots", scope: !11, file: !3, line: 6, baseType: !14, size: 256)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 256, elements: !15)
!15 = !{!16}
!16 = !DISubrange(count: 4)
!17 = !DIDerivedType(tag: DW_TAG_member, name: "parent", scope: !11, file: !3, line: 7, baseType: !10, size: 64, offset: 256)
!18 = !DIDerivedType(tag: DW_TAG_member, name: "users", scope: !11, file: !3, line: 8, baseType: !19, size: 32, offset: 320)
!19 = !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !20)
!20 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!21 = !DIDerivedType(tag: DW_TAG_member, name: "lanes", scope: !11, file: !3, line: 9, baseType: !22, size: 256, offset: 512)
!22 = !DIDerivedType(tag: DW_TAG_typedef, name: "Lanes", file: !3, line: 3, baseType: !23)
!23 = !DICompositeType(tag: DW_TAG_array_type, baseType: !20, size: 256, flags: DIFlagVector, elements: !24)
!24 = !{!25}
!25 = !DISubrange(count: 8)
!26 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !27, size: 64)
!27 = !DISubroutineType(types: !28)
!28 = !{null, !11}
!29 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !30, splitDebugInlining: false, nameTableKind: None)
!30 = !{!0, !31, !33}
!31 = !DIGlobalVariableExpression(var: !32, expr: !DIExpression())
!32 = distinct !DIGlobalVariable(name: "depth", scope: !29, file: !3, line: 13, type: !20, isLocal: false, isDefinition: true)
!33 = !DIGlobalVariableExpression(var: !34, expr: !DIExpression())
!34 = distinct !DIGlobalVariable(name: "root", scope: !29, file: !3, line: 12, type: !11, isLocal: true, isDefinition: true)
!35 = !{!36, !37, !38, !39, !40, !41}
!36 = !DILocalVariable(name: "code", arg: 1, scope: !2, file: !3, line: 28, type: !7)
!37 = !DILocalVariable(name: "frame", arg: 2, scope: !2, file: !3, line: 28, type: !10)
!38 = !DILocalVariable(name: "hook", arg: 3, scope: !2, file: !3, line: 28, type: !26)
!39 = !DILabel(scope: !2, name: "add", file: !3, line: 31)
!40 = !DILabel(scope: !2, name: "pick", file: !3, line: 36)
!41 = !DILabel(scope: !2, name: "leave", file: !3, line: 50)
!42 = !DICompositeType(tag: DW_TAG_array_type, baseType: !43, size: 192, elements: !45)
!43 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !44)
!44 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!45 = !{!46}
!46 = !DISubrange(count: 3)
!47 = !{i32 7, !"Dwarf Version", i32 5}
!48 = !{i32 2, !"Debug Info Version", i32 3}
!49 = !{i32 1, !"wchar_size", i32 4}
!50 = !{i32 7, !"PIC Level", i32 2}
!51 = !{i32 7, !"PIE Level", i32 2}
!52 = !{i32 7, !"uwtable", i32 1}
!53 = distinct !DISubprogram(name: "total", scope: !3, file: !3, line: 16, type: !54, scopeLine: 16, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !29, retainedNodes: !56)
!54 = !DISubroutineType(types: !55)
!55 = !{!6, !20, null}
!56 = !{!57, !58, !73}
!57 = !DILocalVariable(name: "count", arg: 1, scope: !53, file: !3, line: 16, type: !20)
!58 = !DILocalVariable(name: "list", scope: !53, file: !3, line: 17, type: !59)
!59 = !DIDerivedType(tag: DW_TAG_typedef, name: "va_list", file: !60, line: 14, baseType: !61)
!60 = !DIFile(filename: "/usr/lib/llvm-14/lib/clang/14.0.6/include/stdarg.h", directory: "", checksumkind: CSK_MD5, checksum: "4de3cbd931b589d291e5c39387aecf82")
!61 = !DIDerivedType(tag: DW_TAG_typedef, name: "__builtin_va_list", file: !62, baseType: !63)
!62 = !DIFile(filename: "machine.c", directory: ".")
!63 = !DICompositeType(tag: DW_TAG_array_type, baseType: !64, size: 192, elements: !71)
!64 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "__va_list_tag", size: 192, elements: !65)
!65 = !{!66, !68, !69, !70}
!66 = !DIDerivedType(tag: DW_TAG_member, name: "gp_offset", scope: !64, file: !62, line: 17, baseType: !67, size: 32)
!67 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!68 = !DIDerivedType(tag: DW_TAG_member, name: "fp_offset", scope: !64, file: !62, line: 17, baseType: !67, size: 32, offset: 32)
!69 = !DIDerivedType(tag: DW_TAG_member, name: "overflow_arg_area", scope: !64, file: !62, line: 17, baseType: !44, size: 64, offset: 64)
!70 = !DIDerivedType(tag: DW_TAG_member, name: "reg_save_area", scope: !64, file: !62, line: 17, baseType: !44, size: 64, offset: 128)
!71 = !{!72}
!72 = !DISubrange(count: 1)
!73 = !DILocalVariable(name: "sum", scope: !53, file: !3, line: 19, type: !6)
!74 = !DILocation(line: 0, scope: !53)
!75 = !DILocation(line: 17, column: 3, scope: !53)
!76 = !DILocation(line: 17, column: 11, scope: !53)
!77 = !DILocation(line: 18, column: 3, scope: !53)
!78 = !DILocation(line: 20, column: 18, scope: !53)
!79 = !DILocation(line: 20, column: 3, scope: !53)
!80 = !DILocation(line: 20, column: 15, scope: !53)
!81 = !DILocation(line: 21, column: 12, scope: !53)
!82 = !DILocation(line: 21, column: 40, scope: !53)
!83 = !DILocation(line: 21, column: 31, scope: !53)
!84 = !DILocation(line: 21, column: 9, scope: !53)
!85 = distinct !{!85, !79, !86, !87, !88}
!86 = !DILocation(line: 21, column: 43, scope: !53)
!87 = !{!"llvm.loop.mustprogress"}
!88 = !{!"llvm.loop.unroll.disable"}
!89 = !DILocation(line: 22, column: 3, scope: !53)
!90 = !DILocation(line: 24, column: 1, scope: !53)
!91 = !DILocation(line: 23, column: 3, scope: !53)
!92 = !DILocation(line: 0, scope: !2)
!93 = !DILocation(line: 30, column: 21, scope: !2)
!94 = !DILocation(line: 30, column: 3, scope: !2)
!95 = !DILocation(line: 31, column: 1, scope: !2)
!96 = !DILocation(line: 32, column: 50, scope: !2)
!97 = !{!98, !98, i64 0}
!98 = !{!"omnipotent char", !99, i64 0}
!99 = !{!"Simple C/C++ TBAA"}
!100 = !DILocation(line: 32, column: 62, scope: !2)
!101 = !DILocation(line: 32, column: 19, scope: !2)
!102 = !DILocation(line: 32, column: 16, scope: !2)
!103 = !DILocation(line: 33, column: 26, scope: !2)
!104 = !DILocation(line: 33, column: 16, scope: !2)
!105 = !DILocation(line: 34, column: 3, scope: !2)
!106 = !{!107, !107, i64 0}
!107 = !{!"long", !98, i64 0}
!108 = !DILocation(line: 34, column: 83, scope: !2)
!109 = !DILocation(line: 34, column: 70, scope: !2)
!110 = !{i64 896, i64 902}
!111 = !DILocation(line: 35, column: 21, scope: !2)
!112 = !DILocation(line: 35, column: 3, scope: !2)
!113 = !DILocation(line: 36, column: 1, scope: !2)
!114 = !DILocation(line: 37, column: 16, scope: !2)
!115 = !DILocation(line: 37, column: 11, scope: !2)
!116 = !DILocation(line: 37, column: 3, scope: !2)
!117 = !DILocation(line: 40, column: 5, scope: !118)
!118 = distinct !DILexicalBlock(scope: !2, file: !3, line: 37, column: 20)
!119 = !DILocation(line: 41, column: 5, scope: !118)
!120 = !DILocation(line: 43, column: 26, scope: !118)
!121 = !{!122, !122, i64 0}
!122 = !{!"int", !98, i64 0}
!123 = !DILocation(line: 43, column: 30, scope: !118)
!124 = !DILocation(line: 43, column: 46, scope: !118)
!125 = !DILocation(line: 43, column: 5, scope: !118)
!126 = !DILocation(line: 44, column: 5, scope: !118)
!127 = !DILocation(line: 46, column: 5, scope: !118)
!128 = !{i64 1179}
!129 = !DILocation(line: 47, column: 20, scope: !118)
!130 = !{!131, !132, i64 32}
!131 = !{!"Frame", !98, i64 0, !132, i64 32, !98, i64 40, !98, i64 64}
!132 = !{!"any pointer", !98, i64 0}
!133 = !DILocation(line: 48, column: 3, scope: !118)
!134 = !DILocation(line: 49, column: 21, scope: !2)
!135 = !DILocation(line: 49, column: 3, scope: !2)
!136 = !DILocation(line: 50, column: 1, scope: !2)
!137 = !DILocation(line: 51, column: 19, scope: !2)
!138 = !DILocation(line: 51, column: 36, scope: !2)
!139 = !DILocation(line: 51, column: 10, scope: !2)
!140 = !DILocation(line: 51, column: 3, scope: !2)
!141 = !{!132, !132, i64 0}
!142 = !DISubprogram(name: "report", scope: !3, file: !3, line: 14, type: !143, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized, retainedNodes: !148)
!143 = !DISubroutineType(types: !144)
!144 = !{!20, !145, null}
!145 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !146, size: 64)
!146 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !147)
!147 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!148 = !{}
