//! The little that a Rust program needs of Microsoft's static C runtime, which is not free to download.
//!
//! `.ci/parts/wine` links this in its place. All else comes from Wine's `ucrtbase.dll`.
#![no_std]

use core::ptr::null;

unsafe extern "C" {
    fn main(argc: i32, argv: *const *const u8) -> i32;
    fn ExitProcess(code: u32) -> !;
}

/// The program's entry. Rust asks Windows for the arguments itself.
#[unsafe(no_mangle)]
unsafe extern "C" fn mainCRTStartup() -> ! {
    unsafe { ExitProcess(main(0, null()) as u32) }
}

/// MinGW's mathematics reports errors to this, which Rust does not read.
#[unsafe(no_mangle)]
extern "C" fn __mingw_raise_matherr() {}

// The linker sorts sections by the part of their names after the `$`. So these symbols enclose every thread-local
// variable, and every function that is to run as a thread ends. `_tls_used` tells the loader where they are.
core::arch::global_asm!(
    r#"
    .section .tls,"dw"
    .p2align 4
    tls_start: .quad 0
    .section .tls$ZZZ,"dw"
    tls_end: .quad 0
    .section .CRT$XLA,"dr"
    .p2align 3
    callbacks: .quad 0
    .section .CRT$XLZ,"dr"
    .p2align 3
    .quad 0

    .data
    .p2align 3
    .globl _tls_used, _tls_index, _fltused, "??_7type_info@@6B@"
    _tls_used: .quad tls_start, tls_end, _tls_index, callbacks + 8, 0
    _tls_index: .quad 0
    _fltused: .quad 0
    "??_7type_info@@6B@": .quad 0
    .text
    "#
);

// A function with a large frame calls this with the frame's size in `rax`. Windows grows a stack only a page at a time,
// so it touches each page in turn.
core::arch::global_asm!(
    "
    .globl __chkstk
    __chkstk:
        lea r10, [rsp + 8]
        mov r11, r10
        sub r11, rax
    2:  sub r10, 4096
        test [r10], al
        cmp r10, r11
        ja 2b
        ret
    "
);
