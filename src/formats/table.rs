//! The macro that makes the table of formats in `recognise.rs`, and the types of its rows.

use super::syntax::content::Content;

/// What a file holds, and so what opens it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Picture,
    Atlas,
    Font,
    Map,
    Palette,
    Sound,
}

pub(super) struct Row {
    pub kind: Kind,
    /// It follows "this is" in a message.
    pub name: &'static str,
    /// They are in lower case, with spaces between them.
    pub extensions: &'static str,
    pub test: fn(Content<'_>) -> bool,
    pub support: Support,
}

pub(super) enum Support {
    Built,
    /// It needs a feature that this build lacks.
    Needs(&'static str),
    /// It is never read. These are the rest of the message after its name, and the cure.
    Refused(&'static str, &'static str),
}

/// Makes `Format`, its `ROWS`, and for each section a method that gives a format's reader.
///
/// The readers are kept out of the rows, so that a program which only loads pictures links no reader of maps.
macro_rules! formats {
    ($($(#[$gate:meta])* $kind:ident, $method:ident -> $reader_type:ty {$(
        $format:ident $name:literal $extensions:literal $(if $feature:literal)?, $test:expr
            $(=> $reader:expr)? $(, refused $why:literal $cure:literal)?;
    )*})*) => {
        /// A format that celblit reads, or that is often taken for one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Format {
            $($($format,)*)*
        }

        /// A format's discriminant is its index here.
        const ROWS: &[(Format, Row)] = &[$($((
            Format::$format,
            Row {
                kind: Kind::$kind,
                name: $name,
                extensions: $extensions,
                test: $test,
                support: match () {
                    $(() if !cfg!(feature = $feature) => Support::Needs($feature),)?
                    $(() if !$why.is_empty() => Support::Refused($why, $cure),)?
                    () => Support::Built,
                },
            },
        ),)*)*];

        impl Format {$(
            $(#[$gate])*
            pub fn $method(self) -> Result<$reader_type> {
                $(
                    #[cfg(all($(feature = $feature)?))]
                    if self == Self::$format {
                        $(return Ok($reader);)?
                    }
                )*
                Err(self.unreadable())
            }
        )*}
    };
}
pub(super) use formats;
