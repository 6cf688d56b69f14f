; LLC: llc-14
; clang-14 --target=aarch64-linux-gnu -O0 exceptions.cpp
source_filename = "exceptions.cpp"
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-unknown-linux-gnu"

%struct.Shape = type <{ i32 (...)**, [3 x i8], [5 x i8] }>
%struct.Guard = type { i32 }

$_Z5twiceIfET_S0_ = comdat any

$_Z5twiceIiET_S0_ = comdat any

$_ZZ5twiceIfET_S0_E5calls = comdat any

$_ZGVZ5twiceIfET_S0_E5calls = comdat any

$_ZZ5twiceIiET_S0_E5calls = comdat any

$_ZGVZ5twiceIiET_S0_E5calls = comdat any

@_ZTIi = external constant i8*
@_ZTIl = external constant i8*
@_ZZ5twiceIfET_S0_E5calls = linkonce_odr dso_local global i32 0, comdat, align 4
@_ZGVZ5twiceIfET_S0_E5calls = linkonce_odr dso_local global i64 0, comdat, align 8
@_ZZ5twiceIiET_S0_E5calls = linkonce_odr dso_local global i32 0, comdat, align 4
@_ZGVZ5twiceIiET_S0_E5calls = linkonce_odr dso_local global i64 0, comdat, align 8

define dso_local noundef double @_Z7measurePP5Shapei(%struct.Shape** noundef %0, i32 noundef %1) #0 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
  %3 = alloca %struct.Shape**, align 8
  %4 = alloca i32, align 4
  %5 = alloca double, align 8
  %6 = alloca i32, align 4
  %7 = alloca %struct.Guard, align 4
  %8 = alloca i8*, align 8
  %9 = alloca i32, align 4
  %10 = alloca i64, align 8
  %11 = alloca i32, align 4
  %12 = alloca i32, align 4
  store %struct.Shape** %0, %struct.Shape*** %3, align 8
  store i32 %1, i32* %4, align 4
  store double 0.000000e+00, double* %5, align 8
  store i32 0, i32* %6, align 4
  br label %13

13:                                               ; preds = %90, %2
  %14 = load i32, i32* %6, align 4
  %15 = load i32, i32* %4, align 4
  %16 = icmp slt i32 %14, %15
  br i1 %16, label %17, label %93

17:                                               ; preds = %13
  %18 = load i32, i32* %6, align 4
  invoke void @_ZN5GuardC1Ei(%struct.Guard* noundef nonnull align 4 dereferenceable(4) %7, i32 noundef %18)
          to label %19 unwind label %39

19:                                               ; preds = %17
  %20 = load %struct.Shape**, %struct.Shape*** %3, align 8
  %21 = load i32, i32* %6, align 4
  %22 = sext i32 %21 to i64
  %23 = getelementptr inbounds %struct.Shape*, %struct.Shape** %20, i64 %22
  %24 = load %struct.Shape*, %struct.Shape** %23, align 8
  %25 = invoke noundef float @_Z5twiceIfET_S0_(float noundef 1.500000e+00)
          to label %26 unwind label %43

26:                                               ; preds = %19
  %27 = bitcast %struct.Shape* %24 to double (%struct.Shape*, float)***
  %28 = load double (%struct.Shape*, float)**, double (%struct.Shape*, float)*** %27, align 8
  %29 = getelementptr inbounds double (%struct.Shape*, float)*, double (%struct.Shape*, float)** %28, i64 2
  %30 = load double (%struct.Shape*, float)*, double (%struct.Shape*, float)** %29, align 8
  %31 = invoke noundef double %30(%struct.Shape* noundef nonnull align 8 dereferenceable(11) %24, float noundef %25)
          to label %32 unwind label %43

32:                                               ; preds = %26
  %33 = load double, double* %5, align 8
  %34 = fadd double %33, %31
  store double %34, double* %5, align 8
  %35 = load i32, i32* %6, align 4
  %36 = invoke noundef i32 @_Z5twiceIiET_S0_(i32 noundef %35)
          to label %37 unwind label %47

37:                                               ; preds = %32
  invoke void @_Z5riskyi(i32 noundef %36)
          to label %38 unwind label %47

38:                                               ; preds = %37
  br label %60

39:                                               ; preds = %17
  %40 = landingpad { i8*, i32 }
          catch i8* bitcast (i8** @_ZTIi to i8*)
          catch i8* null
  %41 = extractvalue { i8*, i32 } %40, 0
  store i8* %41, i8** %8, align 8
  %42 = extractvalue { i8*, i32 } %40, 1
  store i32 %42, i32* %9, align 4
  br label %65

43:                                               ; preds = %26, %19
  %44 = landingpad { i8*, i32 }
          catch i8* bitcast (i8** @_ZTIi to i8*)
          catch i8* null
  %45 = extractvalue { i8*, i32 } %44, 0
  store i8* %45, i8** %8, align 8
  %46 = extractvalue { i8*, i32 } %44, 1
  store i32 %46, i32* %9, align 4
  br label %64

47:                                               ; preds = %37, %32
  %48 = landingpad { i8*, i32 }
          catch i8* bitcast (i8** @_ZTIl to i8*)
          catch i8* bitcast (i8** @_ZTIi to i8*)
          catch i8* null
  %49 = extractvalue { i8*, i32 } %48, 0
  store i8* %49, i8** %8, align 8
  %50 = extractvalue { i8*, i32 } %48, 1
  store i32 %50, i32* %9, align 4
  br label %51

51:                                               ; preds = %47
  %52 = load i32, i32* %9, align 4
  %53 = call i32 @llvm.eh.typeid.for(i8* bitcast (i8** @_ZTIl to i8*)) #4
  %54 = icmp eq i32 %52, %53
  br i1 %54, label %55, label %64

55:                                               ; preds = %51
  %56 = load i8*, i8** %8, align 8
  %57 = call i8* @__cxa_begin_catch(i8* %56) #4
  %58 = bitcast i8* %57 to i64*
  %59 = load i64, i64* %58, align 8
  store i64 %59, i64* %10, align 8
  store i32 4, i32* %11, align 4
  call void @__cxa_end_catch() #4
  br label %61

60:                                               ; preds = %38
  store i32 0, i32* %11, align 4
  br label %61

61:                                               ; preds = %60, %55
  call void @_ZN5GuardD1Ev(%struct.Guard* noundef nonnull align 4 dereferenceable(4) %7) #4
  %62 = load i32, i32* %11, align 4
  switch i32 %62, label %100 [
    i32 0, label %63
    i32 4, label %90
  ]

63:                                               ; preds = %61
  br label %89

64:                                               ; preds = %51, %43
  call void @_ZN5GuardD1Ev(%struct.Guard* noundef nonnull align 4 dereferenceable(4) %7) #4
  br label %65

65:                                               ; preds = %64, %39
  %66 = load i32, i32* %9, align 4
  %67 = call i32 @llvm.eh.typeid.for(i8* bitcast (i8** @_ZTIi to i8*)) #4
  %68 = icmp eq i32 %66, %67
  br i1 %68, label %69, label %77

69:                                               ; preds = %65
  %70 = load i8*, i8** %8, align 8
  %71 = call i8* @__cxa_begin_catch(i8* %70) #4
  %72 = bitcast i8* %71 to i32*
  %73 = load i32, i32* %72, align 4
  store i32 %73, i32* %12, align 4
  %74 = load i32, i32* %12, align 4
  %75 = icmp sgt i32 %74, 3
  br i1 %75, label %76, label %84

76:                                               ; preds = %69
  invoke void @__cxa_rethrow() #5
          to label %100 unwind label %80

77:                                               ; preds = %65
  %78 = load i8*, i8** %8, align 8
  %79 = call i8* @__cxa_begin_catch(i8* %78) #4
  store i32 2, i32* %11, align 4
  call void @__cxa_end_catch()
  br label %93

80:                                               ; preds = %76
  %81 = landingpad { i8*, i32 }
          cleanup
  %82 = extractvalue { i8*, i32 } %81, 0
  store i8* %82, i8** %8, align 8
  %83 = extractvalue { i8*, i32 } %81, 1
  store i32 %83, i32* %9, align 4
  call void @__cxa_end_catch() #4
  br label %95

84:                                               ; preds = %69
  %85 = load i32, i32* %12, align 4
  %86 = sitofp i32 %85 to double
  %87 = load double, double* %5, align 8
  %88 = fsub double %87, %86
  store double %88, double* %5, align 8
  call void @__cxa_end_catch() #4
  br label %89

89:                                               ; preds = %84, %63
  br label %90

90:                                               ; preds = %89, %61
  %91 = load i32, i32* %6, align 4
  %92 = add nsw i32 %91, 1
  store i32 %92, i32* %6, align 4
  br label %13, !llvm.loop !9

93:                                               ; preds = %77, %13
  %94 = load double, double* %5, align 8
  ret double %94

95:                                               ; preds = %80
  %96 = load i8*, i8** %8, align 8
  %97 = load i32, i32* %9, align 4
  %98 = insertvalue { i8*, i32 } undef, i8* %96, 0
  %99 = insertvalue { i8*, i32 } %98, i32 %97, 1
  resume { i8*, i32 } %99

100:                                              ; preds = %76, %61
  unreachable
}

declare void @_ZN5GuardC1Ei(%struct.Guard* noundef nonnull align 4 dereferenceable(4), i32 noundef) unnamed_addr #1

declare i32 @__gxx_personality_v0(...)

define linkonce_odr dso_local noundef float @_Z5twiceIfET_S0_(float noundef %0) #0 comdat personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
  %2 = alloca float, align 4
  %3 = alloca i8*, align 8
  %4 = alloca i32, align 4
  store float %0, float* %2, align 4
  %5 = load atomic i8, i8* bitcast (i64* @_ZGVZ5twiceIfET_S0_E5calls to i8*) acquire, align 8
  %6 = and i8 %5, 1
  %7 = icmp eq i8 %6, 0
  br i1 %7, label %8, label %13, !prof !11

8:                                                ; preds = %1
  %9 = call i32 @__cxa_guard_acquire(i64* @_ZGVZ5twiceIfET_S0_E5calls) #4
  %10 = icmp ne i32 %9, 0
  br i1 %10, label %11, label %13

11:                                               ; preds = %8
  invoke void @_Z5riskyi(i32 noundef 0)
          to label %12 unwind label %19

12:                                               ; preds = %11
  store i32 0, i32* @_ZZ5twiceIfET_S0_E5calls, align 4
  call void @__cxa_guard_release(i64* @_ZGVZ5twiceIfET_S0_E5calls) #4
  br label %13

13:                                               ; preds = %12, %8, %1
  %14 = load i32, i32* @_ZZ5twiceIfET_S0_E5calls, align 4
  %15 = add nsw i32 %14, 1
  store i32 %15, i32* @_ZZ5twiceIfET_S0_E5calls, align 4
  %16 = load float, float* %2, align 4
  %17 = load float, float* %2, align 4
  %18 = fadd float %16, %17
  ret float %18

19:                                               ; preds = %11
  %20 = landingpad { i8*, i32 }
          cleanup
  %21 = extractvalue { i8*, i32 } %20, 0
  store i8* %21, i8** %3, align 8
  %22 = extractvalue { i8*, i32 } %20, 1
  store i32 %22, i32* %4, align 4
  call void @__cxa_guard_abort(i64* @_ZGVZ5twiceIfET_S0_E5calls) #4
  br label %23

23:                                               ; preds = %19
  %24 = load i8*, i8** %3, align 8
  %25 = load i32, i32* %4, align 4
  %26 = insertvalue { i8*, i32 } undef, i8* %24, 0
  %27 = insertvalue { i8*, i32 } %26, i32 %25, 1
  resume { i8*, i32 } %27
}

declare void @_Z5riskyi(i32 noundef) #1

define linkonce_odr dso_local noundef i32 @_Z5twiceIiET_S0_(i32 noundef %0) #0 comdat personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
  %2 = alloca i32, align 4
  %3 = alloca i8*, align 8
  %4 = alloca i32, align 4
  store i32 %0, i32* %2, align 4
  %5 = load atomic i8, i8* bitcast (i64* @_ZGVZ5twiceIiET_S0_E5calls to i8*) acquire, align 8
  %6 = and i8 %5, 1
  %7 = icmp eq i8 %6, 0
  br i1 %7, label %8, label %13, !prof !11

8:                                                ; preds = %1
  %9 = call i32 @__cxa_guard_acquire(i64* @_ZGVZ5twiceIiET_S0_E5calls) #4
  %10 = icmp ne i32 %9, 0
  br i1 %10, label %11, label %13

11:                                               ; preds = %8
  invoke void @_Z5riskyi(i32 noundef 0)
          to label %12 unwind label %19

12:                                               ; preds = %11
  store i32 0, i32* @_ZZ5twiceIiET_S0_E5calls, align 4
  call void @__cxa_guard_release(i64* @_ZGVZ5twiceIiET_S0_E5calls) #4
  br label %13

13:                                               ; preds = %12, %8, %1
  %14 = load i32, i32* @_ZZ5twiceIiET_S0_E5calls, align 4
  %15 = add nsw i32 %14, 1
  store i32 %15, i32* @_ZZ5twiceIiET_S0_E5calls, align 4
  %16 = load i32, i32* %2, align 4
  %17 = load i32, i32* %2, align 4
  %18 = add nsw i32 %16, %17
  ret i32 %18

19:                                               ; preds = %11
  %20 = landingpad { i8*, i32 }
          cleanup
  %21 = extractvalue { i8*, i32 } %20, 0
  store i8* %21, i8** %3, align 8
  %22 = extractvalue { i8*, i32 } %20, 1
  store i32 %22, i32* %4, align 4
  call void @__cxa_guard_abort(i64* @_ZGVZ5twiceIiET_S0_E5calls) #4
  br label %23

23:                                               ; preds = %19
  %24 = load i8*, i8** %3, align 8
  %25 = load i32, i32* %4, align 4
  %26 = insertvalue { i8*, i32 } undef, i8* %24, 0
  %27 = insertvalue { i8*, i32 } %26, i32 %25, 1
  resume { i8*, i32 } %27
}

declare i32 @llvm.eh.typeid.for(i8*) #2

declare i8* @__cxa_begin_catch(i8*)

declare void @__cxa_end_catch()

declare void @_ZN5GuardD1Ev(%struct.Guard* noundef nonnull align 4 dereferenceable(4)) unnamed_addr #3

declare void @__cxa_rethrow()

declare i32 @__cxa_guard_acquire(i64*) #4

declare void @__cxa_guard_abort(i64*) #4

declare void @__cxa_guard_release(i64*) #4

attributes #0 = { mustprogress noinline optnone uwtable "frame-pointer"="non-leaf" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+neon,+v8a" }
attributes #1 = { "frame-pointer"="non-leaf" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+neon,+v8a" }
attributes #2 = { nounwind readnone }
attributes #3 = { nounwind "frame-pointer"="non-leaf" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+neon,+v8a" }
attributes #4 = { nounwind }
attributes #5 = { noreturn }

!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6, !7, !8}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 1, !"branch-target-enforcement", i32 0}
!2 = !{i32 1, !"sign-return-address", i32 0}
!3 = !{i32 1, !"sign-return-address-all", i32 0}
!4 = !{i32 1, !"sign-return-address-with-bkey", i32 0}
!5 = !{i32 7, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 1}
!8 = !{i32 7, !"frame-pointer", i32 1}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
!11 = !{!"branch_weights", i32 1, i32 1048575}
