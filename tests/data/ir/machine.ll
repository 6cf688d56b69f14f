; LLC: llc-22
; clang-22 --target=x86_64-linux-gnu -O1 machine.c
source_filename = "machine.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.__va_list_tag = type { i32, i32, ptr, ptr }
%struct.Frame = type { [4 x i64], ptr, i32, <8 x i32> }

@interpret.labels = internal unnamed_addr constant [3 x ptr] [ptr blockaddress(@interpret, %13), ptr blockaddress(@interpret, %27), ptr blockaddress(@interpret, %46)], align 16
@.str = private unnamed_addr constant [6 x i8] c"%d %f\00", align 1
@depth = dso_local thread_local local_unnamed_addr global i32 0, align 4
@root = internal global { [4 x i64], ptr, i32, [20 x i8], <8 x i32> } { [4 x i64] [i64 1, i64 2, i64 3, i64 4], ptr @root, i32 0, [20 x i8] zeroinitializer, <8 x i32> zeroinitializer }, align 32

define dso_local i64 @sum_of(i32 noundef %0, ...) local_unnamed_addr #0 {
  %2 = alloca [1 x %struct.__va_list_tag], align 16
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #6
  call void @llvm.va_start.p0(ptr nonnull %2)
  %3 = icmp sgt i32 %0, 0
  br i1 %3, label %4, label %33

4:                                                ; preds = %1
  %5 = load i32, ptr %2, align 16
  %6 = getelementptr inbounds nuw i8, ptr %2, i64 8
  %7 = getelementptr inbounds nuw i8, ptr %2, i64 16
  %8 = load ptr, ptr %7, align 16
  %9 = load ptr, ptr %6, align 8
  %10 = zext nneg i32 %0 to i64
  br label %11

11:                                               ; preds = %4, %24
  %12 = phi i64 [ %10, %4 ], [ %16, %24 ]
  %13 = phi ptr [ %9, %4 ], [ %25, %24 ]
  %14 = phi i64 [ 0, %4 ], [ %31, %24 ]
  %15 = phi i32 [ %5, %4 ], [ %26, %24 ]
  %16 = add nsw i64 %12, -1
  %17 = icmp ult i32 %15, 41
  br i1 %17, label %18, label %22

18:                                               ; preds = %11
  %19 = zext nneg i32 %15 to i64
  %20 = getelementptr i8, ptr %8, i64 %19
  %21 = add nuw nsw i32 %15, 8
  store i32 %21, ptr %2, align 16
  br label %24

22:                                               ; preds = %11
  %23 = getelementptr i8, ptr %13, i64 8
  store ptr %23, ptr %6, align 8
  br label %24

24:                                               ; preds = %22, %18
  %25 = phi ptr [ %13, %18 ], [ %23, %22 ]
  %26 = phi i32 [ %21, %18 ], [ %15, %22 ]
  %27 = phi ptr [ %20, %18 ], [ %13, %22 ]
  %28 = load i64, ptr %27, align 8, !tbaa !8
  %29 = add nuw nsw i64 %12, 6
  %30 = sdiv i64 %28, %29
  %31 = add nsw i64 %30, %14
  %32 = icmp sgt i64 %12, 1
  br i1 %32, label %11, label %33, !llvm.loop !10

33:                                               ; preds = %24, %1
  %34 = phi i64 [ 0, %1 ], [ %31, %24 ]
  call void @llvm.va_end.p0(ptr %2)
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #6
  ret i64 %34
}

define dso_local i64 @interpret(ptr noundef readonly captures(none) %0, ptr noundef captures(none) %1, ptr noundef readonly captures(none) %2) local_unnamed_addr #1 {
  %4 = getelementptr inbounds nuw i8, ptr %0, i64 1
  %5 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth)
  br label %6

6:                                                ; preds = %43, %3
  %7 = phi ptr [ %44, %43 ], [ %1, %3 ]
  %8 = phi ptr [ %45, %43 ], [ %4, %3 ]
  %9 = phi ptr [ %28, %43 ], [ %0, %3 ]
  %10 = getelementptr inbounds nuw i8, ptr %7, i64 64
  %11 = getelementptr inbounds nuw i8, ptr %7, i64 40
  %12 = getelementptr inbounds nuw i8, ptr %7, i64 8
  br label %50

13:                                               ; preds = %50
  %14 = load <8 x i32>, ptr %10, align 32, !tbaa !13
  %15 = load <8 x i32>, ptr getelementptr inbounds nuw (i8, ptr @root, i64 64), align 32, !tbaa !13
  %16 = shufflevector <8 x i32> %14, <8 x i32> %15, <8 x i32> <i32 7, i32 8, i32 1, i32 9, i32 3, i32 12, i32 0, i32 15>
  %17 = add <8 x i32> %16, %14
  store <8 x i32> %17, ptr %10, align 32, !tbaa !13
  %18 = extractelement <8 x i32> %17, i64 5
  %19 = atomicrmw add ptr %11, i32 %18 seq_cst, align 8
  %20 = load i64, ptr %12, align 8, !tbaa !8
  %21 = load i8, ptr %51, align 1, !tbaa !13
  %22 = zext i8 %21 to i64
  %23 = getelementptr inbounds nuw i64, ptr %7, i64 %22
  %24 = load i64, ptr %23, align 8, !tbaa !8
  %25 = tail call i64 asm sideeffect "nop\0A\09add $1, $0", "=r,r,0,~{cc},~{dirflag},~{fpsr},~{flags}"(i64 %24, i64 %20) #6, !srcloc !14
  store i64 %25, ptr %12, align 8, !tbaa !8
  %26 = getelementptr inbounds nuw i8, ptr %51, i64 1
  br label %50

27:                                               ; preds = %50
  %28 = getelementptr inbounds nuw i8, ptr %51, i64 1
  %29 = load i8, ptr %51, align 1, !tbaa !13
  switch i8 %29, label %43 [
    i8 1, label %30
    i8 4, label %30
    i8 2, label %31
    i8 9, label %39
  ]

30:                                               ; preds = %27, %27
  tail call void %2(ptr noundef byval(%struct.Frame) align 32 %7) #6
  br label %43

31:                                               ; preds = %27
  %32 = load i32, ptr %5, align 4, !tbaa !4
  %33 = add nsw i32 %32, 1
  store i32 %33, ptr %5, align 4, !tbaa !4
  %34 = getelementptr inbounds nuw i8, ptr %7, i64 16
  %35 = load i64, ptr %34, align 16, !tbaa !8
  %36 = sitofp i64 %35 to double
  %37 = fmul double %36, 1.000000e+10
  %38 = tail call i32 (ptr, ...) @report(ptr noundef nonnull @.str, i32 noundef %32, double noundef %37) #6
  br label %43

39:                                               ; preds = %27
  callbr void asm sideeffect "jz ${0:l}", "!i,~{dirflag},~{fpsr},~{flags}"() #6
          to label %40 [label %46], !srcloc !15

40:                                               ; preds = %39
  %41 = getelementptr inbounds nuw i8, ptr %7, i64 32
  %42 = load ptr, ptr %41, align 32, !tbaa !16
  br label %43

43:                                               ; preds = %40, %27, %31, %30
  %44 = phi ptr [ %7, %27 ], [ %7, %30 ], [ %7, %31 ], [ %42, %40 ]
  %45 = getelementptr inbounds nuw i8, ptr %51, i64 2
  br label %6

46:                                               ; preds = %39, %50
  %47 = load i64, ptr %7, align 32, !tbaa !8
  %48 = load i64, ptr getelementptr inbounds nuw (i8, ptr @root, i64 24), align 8, !tbaa !8
  %49 = tail call i64 (i32, ...) @sum_of(i32 noundef 2, i64 noundef %47, i64 noundef %48)
  ret i64 %49

50:                                               ; preds = %6, %13
  %51 = phi ptr [ %26, %13 ], [ %8, %6 ]
  %52 = phi ptr [ %51, %13 ], [ %9, %6 ]
  %53 = load i8, ptr %52, align 1, !tbaa !13
  %54 = zext i8 %53 to i64
  %55 = getelementptr inbounds nuw ptr, ptr @interpret.labels, i64 %54
  %56 = load ptr, ptr %55, align 8, !tbaa !20
  indirectbr ptr %56, [label %13, label %27, label %46]
}

declare i32 @report(ptr noundef, ...) local_unnamed_addr #2

declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #3

declare void @llvm.lifetime.start.p0(ptr captures(none)) #4

declare void @llvm.va_start.p0(ptr) #5

declare void @llvm.va_end.p0(ptr) #5

declare void @llvm.lifetime.end.p0(ptr captures(none)) #4

attributes #0 = { nofree noinline norecurse nosync nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #6 = { nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{!9, !9, i64 0}
!9 = !{!"long", !6, i64 0}
!10 = distinct !{!10, !11, !12}
!11 = !{!"llvm.loop.mustprogress"}
!12 = !{!"llvm.loop.unroll.disable"}
!13 = !{!6, !6, i64 0}
!14 = !{i64 896, i64 902}
!15 = !{i64 1179}
!16 = !{!17, !18, i64 32}
!17 = !{!"Frame", !6, i64 0, !18, i64 32, !6, i64 40, !6, i64 64}
!18 = !{!"p1 _ZTS5Frame", !19, i64 0}
!19 = !{!"any pointer", !6, i64 0}
!20 = !{!19, !19, i64 0}
