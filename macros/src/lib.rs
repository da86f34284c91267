//! The part of celblit's `embed!` that lists a folder. It is not for use on its own.
//!
//! # How an added file reaches the next build
//!
//! Cargo compiles a crate again when a path that the compiler read is newer than the last build. That covers a file
//! that is changed or removed. It would cover an added one too if the path were the folder, but a macro cannot name a
//! folder to the compiler until `proc_macro::tracked::path` is stable.
//!
//! So [`include_marker`] has the compiler read an empty file among its outputs, and [`link_marker`] then puts a link to
//! the folder in that file's place. Cargo follows the link. Where no link can be made, the marker is left missing, and
//! the crate is compiled on every build: slower, but never stale.

use proc_macro::{Literal, TokenStream, TokenTree};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// An array of each file's path within the folder, and its bytes.
#[proc_macro]
pub fn files(input: TokenStream) -> TokenStream {
    let code = folder_of(input).and_then(|folder| {
        let mut entries = String::new();
        list(&folder, "", &mut Vec::new(), &mut entries)?;
        Ok(format!("[{entries}]"))
    });
    parse(&code.unwrap_or_else(|message| format!("::core::compile_error!({})", Literal::string(&message))))
}

/// An empty string, which is read from the folder's marker.
#[proc_macro]
pub fn include_marker(input: TokenStream) -> TokenStream {
    let marker = folder_of(input).ok().and_then(|folder| marker_of(&folder)).filter(|marker| {
        remove(marker);
        fs::File::create_new(marker).is_ok()
    });
    match marker.as_deref().and_then(Path::to_str) {
        Some(marker) => parse(&format!("::core::include_str!({})", Literal::string(marker))),
        None => parse("\"\""),
    }
}

/// An empty string. It turns the folder's marker into a link to the folder.
#[proc_macro]
pub fn link_marker(input: TokenStream) -> TokenStream {
    if let Ok(folder) = folder_of(input)
        && let Some(marker) = marker_of(&folder)
    {
        remove(&marker);
        #[cfg(unix)]
        let _ = std::os::unix::fs::symlink(folder, marker);
        #[cfg(windows)]
        let _ = std::os::windows::fs::symlink_dir(folder, marker);
    }
    parse("\"\"")
}

fn parse(code: &str) -> TokenStream {
    code.parse().expect("the code is made of whole tokens")
}

fn folder_of(input: TokenStream) -> Result<PathBuf, String> {
    let literal = match input.into_iter().next() {
        // `macro_rules!` hands on a literal inside a group with no brackets.
        Some(TokenTree::Group(group)) => return folder_of(group.stream()),
        token => token.map(|token| token.to_string()).unwrap_or_default(),
    };
    let quoted = literal.trim_start_matches('r').trim_matches('#');
    let name = quoted.strip_prefix('"').and_then(|name| name.strip_suffix('"')).filter(|name| !name.contains('\\'));
    let name = name.ok_or("write the folder as a string with forward slashes, such as \"art/levels\"")?;
    let package = env::var_os("CARGO_MANIFEST_DIR").ok_or("a folder can be embedded only in a build by Cargo")?;
    Ok(Path::new(&package).join(name))
}

/// Adds the files below `folder` to `entries`, in order of their names. `ancestors` are the folders that led here.
fn list(folder: &Path, prefix: &str, ancestors: &mut Vec<PathBuf>, entries: &mut String) -> Result<(), String> {
    let blame = |path: &Path, error: io::Error| format!("{} cannot be embedded: {error}", path.display());
    let real = folder.canonicalize().map_err(|error| blame(folder, error))?;
    // A link may lead back to a folder above it, and a tag marks what a tool has built, such as Cargo's `target`.
    if ancestors.contains(&real) || folder.join("CACHEDIR.TAG").exists() {
        return Ok(());
    }
    let names = fs::read_dir(folder).and_then(|inside| inside.map(|entry| Ok(entry?.file_name())).collect());
    let mut names: Vec<_> = names.map_err(|error| blame(folder, error))?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort();
    ancestors.push(real);
    for name in names {
        let path = folder.join(&name);
        let text = path.to_str().ok_or_else(|| blame(&path, io::Error::other("its name is not Unicode")))?;
        let name = format!("{prefix}{}", name.display());
        let metadata = fs::metadata(&path).map_err(|error| blame(&path, error))?;
        if metadata.is_dir() {
            list(&path, &format!("{name}/"), ancestors, entries)?;
        } else if metadata.is_file() {
            let [name, path] = [&*name, text].map(Literal::string);
            *entries += &format!("({name}, ::core::include_bytes!({path}).as_slice()),");
        }
    }
    ancestors.pop();
    Ok(())
}

/// A path for this compilation's marker of `folder`. There is none in an editor or in rustdoc, which need none.
fn marker_of(folder: &Path) -> Option<PathBuf> {
    let arguments: Vec<_> = env::args_os().collect();
    let outputs = arguments.iter().skip_while(|&argument| argument != "--out-dir").nth(1)?;
    // Cargo gives each compilation its own `-C metadata`, so two that run at once do not share a marker.
    let metadata = arguments.iter().find(|argument| argument.as_encoded_bytes().starts_with(b"metadata="))?;
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((metadata, folder));
    std::path::absolute(Path::new(outputs).join(format!("celblit-embed-{hash:016x}"))).ok()
}

/// Removes a marker or its link, and never what that leads to. Windows takes a link to a folder for a folder.
fn remove(marker: &Path) {
    let _ = fs::remove_file(marker).or_else(|_| fs::remove_dir(marker));
}
