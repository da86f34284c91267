//! Building files into the program.

/// Builds a folder, or the listed files of one, into the program as [`Assets`](crate::Assets). The folder is relative
/// to the crate's `Cargo.toml`.
///
/// ```
/// let assets = celblit::embed!("examples", ["hero.png"]);
/// assert!(assets.read("hero.png").is_ok());
/// ```
///
/// With no list it takes the files at every depth, but for those with a name that starts with a dot. A file that is
/// added, changed or removed reaches the next build. This form needs the feature `embed-folder`, which is on by default.
///
/// ```
/// # #[cfg(feature = "embed-folder")] {
/// let assets = celblit::embed!("examples/walker");
/// assert!(assets.read("coin.png").is_ok() && assets.read("game/coin.rs").is_ok());
/// # }
/// ```
#[macro_export]
macro_rules! embed {
    ($folder:literal, [$($name:literal),* $(,)?]) => {
        $crate::Assets::embedded([$((
            $name,
            &::core::include_bytes!(::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $name))[..],
        )),*])
    };
    ($folder:literal $(,)?) => {
        $crate::__embed_folder!($folder)
    };
}

#[cfg(feature = "embed-folder")]
#[doc(hidden)]
#[macro_export]
macro_rules! __embed_folder {
    ($folder:literal) => {{
        // `concat!` expands its arguments in order, which these two rely on.
        const _: &str =
            ::core::concat!($crate::__macros::include_marker!($folder), $crate::__macros::link_marker!($folder));
        $crate::Assets::embedded::<&str, &[u8]>($crate::__macros::files!($folder))
    }};
}

#[cfg(not(feature = "embed-folder"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __embed_folder {
    ($folder:literal) => {
        ::core::compile_error!("embedding a whole folder needs celblit's `embed-folder` feature; or list the files")
    };
}
