//! The calls between the program and the page's script. `page/main.js` is the other side.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr::NonNull;

/// The page, in a section of the program from which `celblit web` takes it.
// SAFETY: on WebAssembly a named section is only a label on bytes, which are never loaded into memory.
#[unsafe(link_section = "celblit-page")]
#[used]
static PAGE_SECTION: [u8; PAGE.len()] = *PAGE.as_bytes().first_chunk().unwrap();

const PAGE: &str = concat!(
    include_str!("page/page.html"),
    "<style>\n",
    include_str!("page/page.css"),
    "</style>\n<script type=\"module\">\n",
    include_str!("page/screen.js"),
    include_str!("page/keyboard.js"),
    include_str!("page/pointer.js"),
    include_str!("page/gamepads.js"),
    include_str!("page/on-screen-pad.js"),
    include_str!("page/speaker.js"),
    include_str!("page/storage.js"),
    include_str!("page/main.js"),
    "</script>\n",
);

// The functions that take and give plain numbers.
#[link(wasm_import_module = "celblit")]
unsafe extern "C" {
    pub safe fn open(width: u32, height: u32, fill: bool, cursor_hidden: bool);
    pub safe fn is_fullscreen() -> bool;
    pub safe fn set_fullscreen(fullscreen: bool);
    pub safe fn offer_pad();
    pub safe fn offer_restart();
    pub safe fn schedule(milliseconds: f64);
    pub safe fn stop();
    /// Milliseconds, by a clock that stands still during a frame and while the page is hidden.
    pub safe fn frame_time() -> f64;
    /// Milliseconds, by the wall clock.
    pub safe fn time() -> f64;
    pub safe fn random() -> u32;
}

/// Declares functions that take text or bytes, each of which crosses as an address and a length. Those that give
/// something back leave it with the script and tell its length, and the named function fetches it.
macro_rules! calls {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty = $fetch:ident)?;)*) => {$(
        pub fn $name($($argument: $type),*) $(-> $result)? {
            #[link(wasm_import_module = "celblit")]
            unsafe extern "C" {
                fn $name($(_: *const u8, _: calls!(@length $argument)),*) -> usize;
            }
            // SAFETY: the script only reads these bytes, and is done with them when it returns.
            let _length = unsafe { $name($($argument.as_ptr(), $argument.len()),*) };
            $($fetch(_length))?
        }
    )*};
    (@length $argument:ident) => { usize };
}

calls! {
    fn present(pixels: &[u8]);
    fn set_title(title: &str);
    fn set_icon(png: &[u8]);
    fn claim_key(name: &str);
    fn add_pad_button(label: &str, name: &str);
    fn store(key: &str, value: &str);
    fn forget(key: &str);
    fn download(name: &str, bytes: &[u8]);
    fn say(message: &str);
    fn show_text(text: &str);
    fn show_failure(text: &str);
    fn files() -> Vec<u8> = fetch_bytes;
    fn command_line() -> Vec<String> = fetch_strings;
    fn events() -> Vec<String> = fetch_strings;
    fn stored(prefix: &str) -> Vec<String> = fetch_strings;
}

#[cfg(feature = "sound")]
calls! {
    fn play(samples: &[u8]);
}

fn fetch_bytes(length: usize) -> Vec<u8> {
    #[link(wasm_import_module = "celblit")]
    unsafe extern "C" {
        fn fetch_answer(address: *mut u8, length: usize);
    }
    let mut bytes = vec![0; length];
    // SAFETY: the script writes no more than `length` bytes.
    unsafe { fetch_answer(bytes.as_mut_ptr(), length) };
    bytes
}

/// Each string is followed by a byte that UTF-8 never uses, so it may hold any character.
fn fetch_strings(length: usize) -> Vec<String> {
    let bytes = fetch_bytes(length);
    let strings = bytes.split_inclusive(|&byte| byte == 0xff);
    strings.map(|string| String::from_utf8_lossy(&string[..string.len() - 1]).into_owned()).collect()
}

/// What the page wants of a game that is running.
pub(crate) enum Request {
    /// A turn of the loop.
    Turn,
    /// A checksum of the present picture in the recording, which is about to be downloaded.
    Checksum,
}

type Game = NonNull<dyn FnMut(Request)>;

thread_local! {
    /// What `leave_main` was given. It is taken out during a call, and so stays out if that call panics.
    static GAME: Cell<Option<Game>> = const { Cell::new(None) };
}

/// Gives control back to the browser, which from then on calls `game`.
///
/// A page must not block, and a game may borrow from `main`, so `run` can neither loop nor return. The script throws an
/// exception instead. That runs no destructor and does not move the stack pointer, so all that `main` had stays valid.
pub(crate) fn leave_main(game: &mut dyn FnMut(Request)) -> ! {
    #[link(wasm_import_module = "celblit")]
    unsafe extern "C" {
        safe fn throw_out_of_main() -> !;
    }
    const { assert!(cfg!(panic = "abort"), "unwinding would drop what the game borrows") };
    // SAFETY: this only lengthens a lifetime, and the borrow never ends, as this function neither returns nor unwinds.
    let game: Game = unsafe { std::mem::transmute(NonNull::from(game)) };
    GAME.set(Some(game));
    throw_out_of_main()
}

fn ask_game(request: Request) {
    if let Some(mut game) = GAME.take() {
        // SAFETY: the pointer is valid for ever, and nothing else can reach it while it is out of `GAME`.
        unsafe { game.as_mut()(request) };
        GAME.set(Some(game));
    }
}

// SAFETY, for the names below: their prefix keeps them apart from those of any other crate.

#[unsafe(no_mangle)]
extern "C" fn celblit_prepare() {
    super::prepare();
}

#[unsafe(no_mangle)]
extern "C" fn celblit_after_main(status: i32) {
    super::after_main(status);
}

#[unsafe(no_mangle)]
extern "C" fn celblit_turn() {
    ask_game(Request::Turn);
}

#[unsafe(no_mangle)]
extern "C" fn celblit_download_recording() {
    ask_game(Request::Checksum);
    super::download_recording();
}
