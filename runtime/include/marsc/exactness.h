// Keeps floating-point arithmetic exact, whatever options an emitted file is compiled with.
//
// Part of <marsc/runtime.h>, and the first: it applies to the functions that follow it.
#pragma once

#ifdef __clang__
// -ffp-contract=fast overrides every request not to fuse, but leaves alone what may trap.
#pragma float_control(precise, on)
#pragma clang fp contract(off) exceptions(maytrap)
#else
#pragma GCC optimize("no-fast-math", "fp-contract=off")
#endif

static_assert(sizeof(0.5) == sizeof(double), "marsc's C++ needs -fno-single-precision-constant");

// No pragma undoes these.
#if __FLT_EVAL_METHOD__ != 0 && __FLT_EVAL_METHOD__ != 16
#define MARSC_INEXACT "x87 arithmetic would not round as MARS does; compile with -mfpmath=sse"
#elif defined(__clang__) && __FINITE_MATH_ONLY__
#define MARSC_INEXACT "NaNs would not be MARS's; add -fno-finite-math-only after -ffast-math"
#endif

// These hide the floating-point registers, so that only a program which uses one is refused.
#ifdef MARSC_INEXACT
namespace program {
__attribute__((unavailable(MARSC_INEXACT))) extern float f0, f1, f2, f3, f4, f5, f6, f7, f8, f9,
    f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24, f25, f26, f27, f28,
    f29, f30, f31;
__attribute__((unavailable(MARSC_INEXACT))) extern double d0, d2, d4, d6, d8, d10, d12, d14, d16,
    d18, d20, d22, d24, d26, d28, d30;
}  // namespace program
#endif
