#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| celblit_fuzz::font(bytes));
