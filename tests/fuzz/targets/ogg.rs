#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| celblit_fuzz::sound(&with_right_checksums(bytes)));

/// Without this, nearly every mutation would be stopped by the checksum of its page.
fn with_right_checksums(bytes: &[u8]) -> Vec<u8> {
    let mut file = bytes.to_vec();
    let mut rest = &mut file[..];
    while let Some(page) = page_length(rest).and_then(|length| rest.split_off_mut(..length)) {
        page[22..26].fill(0);
        let add_bit = |crc: u32, _| (crc << 1) ^ ((crc >> 31) * 0x04c1_1db7);
        let crc = page.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ (u32::from(byte) << 24), add_bit));
        page[22..26].copy_from_slice(&crc.to_le_bytes());
    }
    file
}

fn page_length(page: &[u8]) -> Option<usize> {
    let lengths = page.get(27..27 + usize::from(*page.get(26)?))?;
    Some(27 + lengths.len() + lengths.iter().map(|&length| usize::from(length)).sum::<usize>())
}
