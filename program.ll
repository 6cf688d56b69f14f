; ModuleID = 'program.cpp'
source_filename = "program.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Guard = type { i8 }

$__clang_call_terminate = comdat any

@_ZTIi = external constant ptr
@_ZTIc = external constant ptr

; Function Attrs: mustprogress uwtable
define dso_local noundef i32 @_Z1fi(i32 noundef %0) local_unnamed_addr #0 personality ptr @__gxx_personality_v0 {
  %2 = alloca %struct.Guard, align 1
  invoke void @_Z4calli(i32 noundef 7)
          to label %3 unwind label %7

3:                                                ; preds = %1
  %4 = invoke noundef i32 @_Z3aski(i32 noundef %0)
          to label %5 unwind label %10

5:                                                ; preds = %3
  %6 = add nsw i32 %4, %0
  invoke void @_Z4calli(i32 noundef 0)
          to label %184 unwind label %10

7:                                                ; preds = %1
  %8 = landingpad { ptr, i32 }
          catch ptr null
  %9 = extractvalue { ptr, i32 } %8, 0
  br label %77

10:                                               ; preds = %5, %3
  %11 = phi i32 [ %6, %5 ], [ %0, %3 ]
  %12 = landingpad { ptr, i32 }
          catch ptr @_ZTIi
          catch ptr null
  %13 = extractvalue { ptr, i32 } %12, 0
  %14 = extractvalue { ptr, i32 } %12, 1
  %15 = tail call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #9
  %16 = icmp eq i32 %14, %15
  br i1 %16, label %17, label %77

17:                                               ; preds = %10
  %18 = tail call ptr @__cxa_begin_catch(ptr %13) #9
  %19 = load i32, ptr %18, align 4, !tbaa !5
  invoke void @_Z4calli(i32 noundef %19)
          to label %20 unwind label %22

20:                                               ; preds = %17
  invoke void @_Z4calli(i32 noundef 1)
          to label %21 unwind label %25

21:                                               ; preds = %20
  invoke void @_Z4calli(i32 noundef 2)
          to label %66 unwind label %25

22:                                               ; preds = %17
  %23 = landingpad { ptr, i32 }
          catch ptr null
  %24 = extractvalue { ptr, i32 } %23, 0
  br label %74

25:                                               ; preds = %21, %20
  %26 = landingpad { ptr, i32 }
          catch ptr @_ZTIi
          catch ptr null
  %27 = extractvalue { ptr, i32 } %26, 0
  %28 = extractvalue { ptr, i32 } %26, 1
  %29 = icmp eq i32 %28, %15
  br i1 %29, label %30, label %74

30:                                               ; preds = %25
  %31 = tail call ptr @__cxa_begin_catch(ptr %27) #9
  %32 = load i32, ptr %31, align 4, !tbaa !5
  invoke void @_Z4calli(i32 noundef %32)
          to label %33 unwind label %35

33:                                               ; preds = %30
  %34 = icmp slt i32 %11, 1
  br i1 %34, label %63, label %37

35:                                               ; preds = %30
  %36 = landingpad { ptr, i32 }
          catch ptr null
  br label %70

37:                                               ; preds = %33, %54
  %38 = phi i32 [ %55, %54 ], [ %11, %33 ]
  %39 = phi i32 [ %56, %54 ], [ 0, %33 ]
  invoke void @_Z4calli(i32 noundef 1)
          to label %40 unwind label %44

40:                                               ; preds = %37
  %41 = invoke noundef i32 @_Z3aski(i32 noundef 7)
          to label %42 unwind label %44

42:                                               ; preds = %40
  %43 = icmp eq i32 %41, 0
  br i1 %43, label %51, label %63

44:                                               ; preds = %40, %37
  %45 = landingpad { ptr, i32 }
          catch ptr null
  %46 = extractvalue { ptr, i32 } %45, 0
  %47 = tail call ptr @__cxa_begin_catch(ptr %46) #9
  %48 = invoke noundef i32 @_Z3aski(i32 noundef %38)
          to label %49 unwind label %58

49:                                               ; preds = %44
  %50 = add nsw i32 %48, %38
  invoke void @__cxa_end_catch()
          to label %51 unwind label %60

51:                                               ; preds = %42, %49
  %52 = phi i32 [ %38, %42 ], [ %50, %49 ]
  %53 = invoke noundef i32 @_Z3aski(i32 noundef 2)
          to label %54 unwind label %60

54:                                               ; preds = %51
  %55 = add nsw i32 %53, %52
  %56 = add nuw nsw i32 %39, 1
  %57 = icmp slt i32 %56, %55
  br i1 %57, label %37, label %63, !llvm.loop !9

58:                                               ; preds = %44
  %59 = landingpad { ptr, i32 }
          catch ptr null
  invoke void @__cxa_end_catch()
          to label %70 unwind label %193

60:                                               ; preds = %51, %49
  %61 = phi i32 [ %52, %51 ], [ %50, %49 ]
  %62 = landingpad { ptr, i32 }
          catch ptr null
  br label %70

63:                                               ; preds = %54, %42, %33
  %64 = phi i32 [ %11, %33 ], [ %55, %54 ], [ %38, %42 ]
  %65 = phi i1 [ true, %33 ], [ true, %54 ], [ false, %42 ]
  tail call void @__cxa_end_catch() #9
  br label %66

66:                                               ; preds = %63, %21
  %67 = phi i1 [ %65, %63 ], [ true, %21 ]
  %68 = phi i32 [ %64, %63 ], [ %11, %21 ]
  %69 = phi i32 [ %64, %63 ], [ undef, %21 ]
  tail call void @__cxa_end_catch() #9
  br i1 %67, label %184, label %190

70:                                               ; preds = %60, %58, %35
  %71 = phi { ptr, i32 } [ %36, %35 ], [ %62, %60 ], [ %59, %58 ]
  %72 = phi i32 [ %11, %35 ], [ %61, %60 ], [ %38, %58 ]
  %73 = extractvalue { ptr, i32 } %71, 0
  tail call void @__cxa_end_catch() #9
  br label %74

74:                                               ; preds = %70, %25, %22
  %75 = phi ptr [ %73, %70 ], [ %27, %25 ], [ %24, %22 ]
  %76 = phi i32 [ %72, %70 ], [ %11, %25 ], [ %11, %22 ]
  tail call void @__cxa_end_catch() #9
  br label %77

77:                                               ; preds = %74, %10, %7
  %78 = phi ptr [ %75, %74 ], [ %13, %10 ], [ %9, %7 ]
  %79 = phi i32 [ %76, %74 ], [ %11, %10 ], [ %0, %7 ]
  %80 = tail call ptr @__cxa_begin_catch(ptr %78) #9
  %81 = invoke noundef i32 @_Z3aski(i32 noundef 6)
          to label %82 unwind label %87

82:                                               ; preds = %77
  %83 = icmp eq i32 %81, 0
  br i1 %83, label %103, label %84

84:                                               ; preds = %82
  %85 = invoke noundef i32 @_Z3aski(i32 noundef 3)
          to label %86 unwind label %87

86:                                               ; preds = %84
  switch i32 %85, label %182 [
    i32 0, label %89
    i32 1, label %93
    i32 2, label %100
    i32 3, label %101
  ]

87:                                               ; preds = %100, %98, %93, %89, %84, %77
  %88 = landingpad { ptr, i32 }
          cleanup
  br label %188

89:                                               ; preds = %86
  %90 = invoke noundef i32 @_Z3aski(i32 noundef %79)
          to label %91 unwind label %87

91:                                               ; preds = %89
  %92 = add nsw i32 %90, %79
  br label %93

93:                                               ; preds = %86, %91
  %94 = phi i32 [ %92, %91 ], [ %79, %86 ]
  %95 = invoke noundef i32 @_Z3aski(i32 noundef 1)
          to label %96 unwind label %87

96:                                               ; preds = %93
  %97 = icmp eq i32 %95, 0
  br i1 %97, label %182, label %98

98:                                               ; preds = %96
  invoke void @_Z4stopv() #10
          to label %99 unwind label %87

99:                                               ; preds = %98
  unreachable

100:                                              ; preds = %86
  invoke void @_Z4calli(i32 noundef 2)
          to label %101 unwind label %87

101:                                              ; preds = %100, %86
  %102 = add nsw i32 %79, 1
  br label %182

103:                                              ; preds = %82, %174
  %104 = phi i32 [ %175, %174 ], [ %79, %82 ]
  %105 = invoke noundef i32 @_Z3aski(i32 noundef 7)
          to label %106 unwind label %115

106:                                              ; preds = %103
  %107 = icmp eq i32 %105, 0
  br i1 %107, label %176, label %108

108:                                              ; preds = %106
  %109 = invoke noundef i32 @_Z3aski(i32 noundef 8)
          to label %110 unwind label %115

110:                                              ; preds = %108
  %111 = icmp eq i32 %109, 0
  br i1 %111, label %162, label %112

112:                                              ; preds = %110
  invoke void @_Z4calli(i32 noundef 8)
          to label %113 unwind label %119

113:                                              ; preds = %112
  invoke void @_Z4calli(i32 noundef 8)
          to label %114 unwind label %122

114:                                              ; preds = %113
  invoke void @_Z4calli(i32 noundef 5)
          to label %168 unwind label %122

115:                                              ; preds = %103, %108, %139, %162, %168, %172
  %116 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi
          catch ptr @_ZTIc
  br label %142

117:                                              ; preds = %166, %176
  %118 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi
          catch ptr @_ZTIc
  br label %142

119:                                              ; preds = %112
  %120 = landingpad { ptr, i32 }
          catch ptr null
  %121 = extractvalue { ptr, i32 } %120, 0
  br label %136

122:                                              ; preds = %114, %113
  %123 = landingpad { ptr, i32 }
          catch ptr @_ZTIi
          catch ptr null
  %124 = extractvalue { ptr, i32 } %123, 0
  %125 = extractvalue { ptr, i32 } %123, 1
  %126 = tail call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #9
  %127 = icmp eq i32 %125, %126
  br i1 %127, label %128, label %136

128:                                              ; preds = %122
  %129 = tail call ptr @__cxa_begin_catch(ptr %124) #9
  %130 = load i32, ptr %129, align 4, !tbaa !5
  invoke void @_Z4calli(i32 noundef %130)
          to label %131 unwind label %133

131:                                              ; preds = %128
  invoke void @_Z4calli(i32 noundef 9)
          to label %132 unwind label %133

132:                                              ; preds = %131
  tail call void @__cxa_end_catch() #9
  br label %168

133:                                              ; preds = %131, %128
  %134 = landingpad { ptr, i32 }
          catch ptr null
  %135 = extractvalue { ptr, i32 } %134, 0
  tail call void @__cxa_end_catch() #9
  br label %136

136:                                              ; preds = %133, %122, %119
  %137 = phi ptr [ %135, %133 ], [ %124, %122 ], [ %121, %119 ]
  %138 = tail call ptr @__cxa_begin_catch(ptr %137) #9
  invoke void @_Z4calli(i32 noundef 2)
          to label %139 unwind label %140

139:                                              ; preds = %136
  invoke void @__cxa_end_catch()
          to label %168 unwind label %115

140:                                              ; preds = %136
  %141 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi
          catch ptr @_ZTIc
  invoke void @__cxa_end_catch()
          to label %142 unwind label %193

142:                                              ; preds = %115, %117, %140
  %143 = phi { ptr, i32 } [ %141, %140 ], [ %116, %115 ], [ %118, %117 ]
  %144 = extractvalue { ptr, i32 } %143, 0
  %145 = extractvalue { ptr, i32 } %143, 1
  %146 = tail call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #9
  %147 = icmp eq i32 %145, %146
  br i1 %147, label %148, label %156

148:                                              ; preds = %142
  %149 = tail call ptr @__cxa_begin_catch(ptr %144) #9
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #9
  invoke void @_Z4calli(i32 noundef 0)
          to label %150 unwind label %179

150:                                              ; preds = %148
  %151 = invoke noundef i32 @_Z3aski(i32 noundef 1)
          to label %152 unwind label %179

152:                                              ; preds = %150
  %153 = icmp eq i32 %151, 0
  br i1 %153, label %181, label %154

154:                                              ; preds = %152
  %155 = tail call ptr @__cxa_allocate_exception(i64 4) #9
  store i32 3, ptr %155, align 16, !tbaa !5
  invoke void @__cxa_throw(ptr nonnull %155, ptr nonnull @_ZTIi, ptr null) #10
          to label %196 unwind label %179

156:                                              ; preds = %142
  %157 = tail call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIc) #9
  %158 = icmp eq i32 %145, %157
  br i1 %158, label %159, label %188

159:                                              ; preds = %156
  %160 = tail call ptr @__cxa_begin_catch(ptr %144) #9
  invoke void @_Z4calli(i32 noundef 9)
          to label %161 unwind label %177

161:                                              ; preds = %159
  tail call void @__cxa_end_catch() #9
  br label %182

162:                                              ; preds = %110
  %163 = invoke noundef i32 @_Z3aski(i32 noundef 7)
          to label %164 unwind label %115

164:                                              ; preds = %162
  %165 = icmp eq i32 %163, 0
  br i1 %165, label %168, label %166

166:                                              ; preds = %164
  %167 = tail call ptr @__cxa_allocate_exception(i64 4) #9
  store i32 5, ptr %167, align 16, !tbaa !5
  invoke void @__cxa_throw(ptr nonnull %167, ptr nonnull @_ZTIi, ptr null) #10
          to label %196 unwind label %117

168:                                              ; preds = %164, %114, %132, %139
  %169 = invoke noundef i32 @_Z3aski(i32 noundef 2)
          to label %170 unwind label %115

170:                                              ; preds = %168
  %171 = icmp eq i32 %169, 0
  br i1 %171, label %172, label %176

172:                                              ; preds = %170
  %173 = invoke noundef i32 @_Z3aski(i32 noundef %104)
          to label %174 unwind label %115

174:                                              ; preds = %172
  %175 = add nsw i32 %173, %104
  br label %103, !llvm.loop !12

176:                                              ; preds = %170, %106
  invoke void @_Z4calli(i32 noundef 0)
          to label %182 unwind label %117

177:                                              ; preds = %159
  %178 = landingpad { ptr, i32 }
          cleanup
  tail call void @__cxa_end_catch() #9
  br label %188

179:                                              ; preds = %154, %150, %148
  %180 = landingpad { ptr, i32 }
          cleanup
  call void @_ZN5GuardD1Ev(ptr noundef nonnull align 1 dereferenceable(1) %2) #9
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #9
  call void @__cxa_end_catch() #9
  br label %188

181:                                              ; preds = %152
  call void @_ZN5GuardD1Ev(ptr noundef nonnull align 1 dereferenceable(1) %2) #9
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #9
  call void @__cxa_end_catch() #9
  br label %182

182:                                              ; preds = %161, %181, %176, %86, %101, %96
  %183 = phi i32 [ %79, %86 ], [ %94, %96 ], [ %102, %101 ], [ %104, %176 ], [ %104, %181 ], [ %104, %161 ]
  call void @__cxa_end_catch()
  br label %184

184:                                              ; preds = %66, %5, %182
  %185 = phi i32 [ %6, %5 ], [ %68, %66 ], [ %183, %182 ]
  %186 = call noundef i32 @_Z3aski(i32 noundef %185)
  %187 = add nsw i32 %186, %185
  br label %190

188:                                              ; preds = %179, %177, %156, %87
  %189 = phi { ptr, i32 } [ %88, %87 ], [ %180, %179 ], [ %178, %177 ], [ %143, %156 ]
  invoke void @__cxa_end_catch()
          to label %192 unwind label %193

190:                                              ; preds = %66, %184
  %191 = phi i32 [ %187, %184 ], [ %69, %66 ]
  ret i32 %191

192:                                              ; preds = %188
  resume { ptr, i32 } %189

193:                                              ; preds = %188, %140, %58
  %194 = landingpad { ptr, i32 }
          catch ptr null
  %195 = extractvalue { ptr, i32 } %194, 0
  call void @__clang_call_terminate(ptr %195) #11
  unreachable

196:                                              ; preds = %154, %166
  unreachable
}

declare void @_Z4calli(i32 noundef) local_unnamed_addr #1

declare i32 @__gxx_personality_v0(...)

declare noundef i32 @_Z3aski(i32 noundef) local_unnamed_addr #1

; Function Attrs: nofree nosync nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #3

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

; Function Attrs: noinline noreturn nounwind uwtable
define linkonce_odr hidden void @__clang_call_terminate(ptr noundef %0) local_unnamed_addr #4 comdat {
  %2 = tail call ptr @__cxa_begin_catch(ptr %0) #9
  tail call void @_ZSt9terminatev() #11
  unreachable
}

; Function Attrs: cold nofree noreturn
declare void @_ZSt9terminatev() local_unnamed_addr #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #3

; Function Attrs: noreturn
declare void @_Z4stopv() local_unnamed_addr #6

declare ptr @__cxa_allocate_exception(i64) local_unnamed_addr

; Function Attrs: cold noreturn
declare void @__cxa_throw(ptr, ptr, ptr) local_unnamed_addr #7

; Function Attrs: nounwind
declare void @_ZN5GuardD1Ev(ptr noundef nonnull align 1 dereferenceable(1)) unnamed_addr #8

attributes #0 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nofree nosync nounwind memory(none) }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { noinline noreturn nounwind uwtable "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { cold nofree noreturn }
attributes #6 = { noreturn "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { cold noreturn }
attributes #8 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #9 = { nounwind }
attributes #10 = { noreturn }
attributes #11 = { noreturn nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.errno.tbaa = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!5 = !{!6, !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C++ TBAA"}
!9 = distinct !{!9, !10, !11}
!10 = !{!"llvm.loop.mustprogress"}
!11 = !{!"llvm.loop.unroll.disable"}
!12 = distinct !{!12, !10, !11}
