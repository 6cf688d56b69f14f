; LLC: llc-19
; clang-19 --target=x86_64-windows-msvc -O1 exceptions.cpp
source_filename = "exceptions.cpp"
target datalayout = "e-m:w-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-windows-msvc19.33.0"

%rtti.TypeDescriptor2 = type { ptr, ptr, [3 x i8] }
%struct.Guard = type { i32 }

$"??$twice@M@@YAMM@Z" = comdat any

$"??$twice@H@@YAHH@Z" = comdat any

$"??_R0H@8" = comdat any

$"??_R0J@8" = comdat any

$"?calls@?1???$twice@M@@YAMM@Z@4HA" = comdat any

$"?$TSS0@?1???$twice@M@@YAMM@Z@4HA" = comdat any

$"?calls@?1???$twice@H@@YAHH@Z@4HA" = comdat any

$"?$TSS0@?1???$twice@H@@YAHH@Z@4HA" = comdat any

@"??_7type_info@@6B@" = external constant ptr
@"??_R0H@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }, comdat
@"??_R0J@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".J\00" }, comdat
@"?calls@?1???$twice@M@@YAMM@Z@4HA" = linkonce_odr dso_local local_unnamed_addr global i32 0, comdat, align 4
@"?$TSS0@?1???$twice@M@@YAMM@Z@4HA" = linkonce_odr global i32 0, comdat, align 4
@_Init_thread_epoch = external thread_local local_unnamed_addr global i32, align 4
@"?calls@?1???$twice@H@@YAHH@Z@4HA" = linkonce_odr dso_local local_unnamed_addr global i32 0, comdat, align 4
@"?$TSS0@?1???$twice@H@@YAHH@Z@4HA" = linkonce_odr global i32 0, comdat, align 4

define dso_local noundef double @"?measure@@YANPEAPEAUShape@@H@Z"(ptr nocapture noundef readonly %0, i32 noundef %1) local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 {
  %3 = alloca %struct.Guard, align 4
  %4 = alloca i32, align 4
  %5 = icmp sgt i32 %1, 0
  br i1 %5, label %6, label %52

6:                                                ; preds = %2
  %7 = zext nneg i32 %1 to i64
  br label %8

8:                                                ; preds = %6, %48
  %9 = phi i64 [ 0, %6 ], [ %50, %48 ]
  %10 = phi double [ 0.000000e+00, %6 ], [ %49, %48 ]
  call void @llvm.lifetime.start.p0(i64 4, ptr nonnull %3) #5
  %11 = trunc nuw nsw i64 %9 to i32
  %12 = invoke noundef ptr @"??0Guard@@QEAA@H@Z"(ptr noundef nonnull align 4 dereferenceable(4) %3, i32 noundef %11)
          to label %13 unwind label %35

13:                                               ; preds = %8
  %14 = getelementptr inbounds ptr, ptr %0, i64 %9
  %15 = load ptr, ptr %14, align 8
  %16 = invoke noundef float @"??$twice@M@@YAMM@Z"(float noundef 1.500000e+00)
          to label %17 unwind label %32

17:                                               ; preds = %13
  %18 = load ptr, ptr %15, align 8
  %19 = getelementptr inbounds i8, ptr %18, i64 8
  %20 = load ptr, ptr %19, align 8
  %21 = invoke noundef double %20(ptr noundef nonnull align 8 dereferenceable(16) %15, float noundef %16)
          to label %22 unwind label %32

22:                                               ; preds = %17
  %23 = fadd double %10, %21
  %24 = trunc nuw nsw i64 %9 to i32
  %25 = invoke noundef i32 @"??$twice@H@@YAHH@Z"(i32 noundef %24)
          to label %26 unwind label %27

26:                                               ; preds = %22
  invoke void @"?risky@@YAXH@Z"(i32 noundef %25)
          to label %31 unwind label %27

27:                                               ; preds = %26, %22
  %28 = catchswitch within none [label %29] unwind label %32

29:                                               ; preds = %27
  %30 = catchpad within %28 [ptr @"??_R0J@8", i32 0, ptr null]
  catchret from %30 to label %31

31:                                               ; preds = %26, %29
  call void @"??1Guard@@QEAA@XZ"(ptr noundef nonnull align 4 dereferenceable(4) %3) #5
  call void @llvm.lifetime.end.p0(i64 4, ptr nonnull %3) #5
  br label %48

32:                                               ; preds = %27, %17, %13
  %33 = phi double [ %23, %27 ], [ %10, %17 ], [ %10, %13 ]
  %34 = cleanuppad within none []
  call void @"??1Guard@@QEAA@XZ"(ptr noundef nonnull align 4 dereferenceable(4) %3) #5 [ "funclet"(token %34) ]
  cleanupret from %34 unwind label %35

35:                                               ; preds = %8, %32
  %36 = phi double [ %33, %32 ], [ %10, %8 ]
  %37 = catchswitch within none [label %38, label %43] unwind to caller

38:                                               ; preds = %35
  %39 = catchpad within %37 [ptr @"??_R0H@8", i32 0, ptr %4]
  %40 = load i32, ptr %4, align 4
  %41 = icmp sgt i32 %40, 3
  br i1 %41, label %42, label %45

42:                                               ; preds = %38
  call void @_CxxThrowException(ptr null, ptr null) #6 [ "funclet"(token %39) ]
  unreachable

43:                                               ; preds = %35
  %44 = catchpad within %37 [ptr null, i32 64, ptr null]
  catchret from %44 to label %52

45:                                               ; preds = %38
  %46 = sitofp i32 %40 to double
  %47 = fsub double %36, %46
  catchret from %39 to label %48

48:                                               ; preds = %31, %45
  %49 = phi double [ %23, %31 ], [ %47, %45 ]
  %50 = add nuw nsw i64 %9, 1
  %51 = icmp eq i64 %50, %7
  br i1 %51, label %52, label %8, !llvm.loop !4

52:                                               ; preds = %48, %2, %43
  %53 = phi double [ %36, %43 ], [ 0.000000e+00, %2 ], [ %49, %48 ]
  ret double %53
}

declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture) #1

declare dso_local noundef ptr @"??0Guard@@QEAA@H@Z"(ptr noundef nonnull returned align 4 dereferenceable(4), i32 noundef) unnamed_addr #2

declare dso_local i32 @__CxxFrameHandler3(...)

define linkonce_odr dso_local noundef float @"??$twice@M@@YAMM@Z"(float noundef %0) local_unnamed_addr #3 comdat personality ptr @__CxxFrameHandler3 {
  %2 = load atomic i32, ptr @"?$TSS0@?1???$twice@M@@YAMM@Z@4HA" unordered, align 4
  %3 = load i32, ptr @_Init_thread_epoch, align 4
  %4 = icmp sgt i32 %2, %3
  br i1 %4, label %5, label %10, !prof !7

5:                                                ; preds = %1
  tail call void @_Init_thread_header(ptr nonnull @"?$TSS0@?1???$twice@M@@YAMM@Z@4HA") #5
  %6 = load atomic i32, ptr @"?$TSS0@?1???$twice@M@@YAMM@Z@4HA" unordered, align 4
  %7 = icmp eq i32 %6, -1
  br i1 %7, label %8, label %10

8:                                                ; preds = %5
  invoke void @"?risky@@YAXH@Z"(i32 noundef 0)
          to label %9 unwind label %14

9:                                                ; preds = %8
  store i32 0, ptr @"?calls@?1???$twice@M@@YAMM@Z@4HA", align 4
  tail call void @_Init_thread_footer(ptr nonnull @"?$TSS0@?1???$twice@M@@YAMM@Z@4HA") #5
  br label %10

10:                                               ; preds = %9, %5, %1
  %11 = load i32, ptr @"?calls@?1???$twice@M@@YAMM@Z@4HA", align 4
  %12 = add nsw i32 %11, 1
  store i32 %12, ptr @"?calls@?1???$twice@M@@YAMM@Z@4HA", align 4
  %13 = fadd float %0, %0
  ret float %13

14:                                               ; preds = %8
  %15 = cleanuppad within none []
  call void @_Init_thread_abort(ptr nonnull @"?$TSS0@?1???$twice@M@@YAMM@Z@4HA") #5 [ "funclet"(token %15) ]
  cleanupret from %15 unwind to caller
}

declare dso_local void @"?risky@@YAXH@Z"(i32 noundef) local_unnamed_addr #2

define linkonce_odr dso_local noundef i32 @"??$twice@H@@YAHH@Z"(i32 noundef %0) local_unnamed_addr #3 comdat personality ptr @__CxxFrameHandler3 {
  %2 = load atomic i32, ptr @"?$TSS0@?1???$twice@H@@YAHH@Z@4HA" unordered, align 4
  %3 = load i32, ptr @_Init_thread_epoch, align 4
  %4 = icmp sgt i32 %2, %3
  br i1 %4, label %5, label %10, !prof !7

5:                                                ; preds = %1
  tail call void @_Init_thread_header(ptr nonnull @"?$TSS0@?1???$twice@H@@YAHH@Z@4HA") #5
  %6 = load atomic i32, ptr @"?$TSS0@?1???$twice@H@@YAHH@Z@4HA" unordered, align 4
  %7 = icmp eq i32 %6, -1
  br i1 %7, label %8, label %10

8:                                                ; preds = %5
  invoke void @"?risky@@YAXH@Z"(i32 noundef 0)
          to label %9 unwind label %14

9:                                                ; preds = %8
  store i32 0, ptr @"?calls@?1???$twice@H@@YAHH@Z@4HA", align 4
  tail call void @_Init_thread_footer(ptr nonnull @"?$TSS0@?1???$twice@H@@YAHH@Z@4HA") #5
  br label %10

10:                                               ; preds = %9, %5, %1
  %11 = load i32, ptr @"?calls@?1???$twice@H@@YAHH@Z@4HA", align 4
  %12 = add nsw i32 %11, 1
  store i32 %12, ptr @"?calls@?1???$twice@H@@YAHH@Z@4HA", align 4
  %13 = shl nsw i32 %0, 1
  ret i32 %13

14:                                               ; preds = %8
  %15 = cleanuppad within none []
  call void @_Init_thread_abort(ptr nonnull @"?$TSS0@?1???$twice@H@@YAHH@Z@4HA") #5 [ "funclet"(token %15) ]
  cleanupret from %15 unwind to caller
}

declare dso_local void @"??1Guard@@QEAA@XZ"(ptr noundef nonnull align 4 dereferenceable(4)) unnamed_addr #4

declare void @llvm.lifetime.end.p0(i64 immarg, ptr nocapture) #1

declare dso_local void @_CxxThrowException(ptr, ptr) local_unnamed_addr

declare dso_local void @_Init_thread_header(ptr) local_unnamed_addr #5

declare dso_local void @_Init_thread_abort(ptr) local_unnamed_addr #5

declare dso_local void @_Init_thread_footer(ptr) local_unnamed_addr #5

attributes #0 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress noinline uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind }
attributes #6 = { noreturn }

!llvm.module.flags = !{!0, !1, !2, !3}

!0 = !{i32 1, !"wchar_size", i32 2}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"uwtable", i32 2}
!3 = !{i32 1, !"MaxTLSAlign", i32 65536}
!4 = distinct !{!4, !5, !6}
!5 = !{!"llvm.loop.mustprogress"}
!6 = !{!"llvm.loop.unroll.disable"}
!7 = !{!"branch_weights", i32 1, i32 1048575}
