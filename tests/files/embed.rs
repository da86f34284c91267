//! `embed!` of a whole folder. Which builds are fresh is Cargo's doing, so most of this builds a real package.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn every_file_of_a_folder_is_embedded_as_it_is() {
    let assets = celblit::embed!("examples/walker");
    for name in ["coin.png", "game/mod.rs"] {
        let on_disk = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/walker").join(name)).unwrap();
        assert_eq!(assets.read(name).unwrap(), on_disk);
    }
}

/// A package that prints the files of its `art` folder. It has the real macros, with a stand-in for `Assets`, as
/// building all of celblit again would take a minute.
struct Package(tempfile::TempDir);

impl Package {
    fn new() -> Self {
        let (package, checkout) = (Self(tempfile::tempdir().unwrap()), Path::new(env!("CARGO_MANIFEST_DIR")));
        let manifest = format!(
            "package = {{ name = 'game', edition = '2024' }}
            features = {{ default = ['embed-folder'], embed-folder = [] }}
            dependencies.celblit-macros.path = {:?}
            [workspace]",
            checkout.join("macros")
        );
        package.write("Cargo.toml", &manifest);
        let library = "mod embed;
            pub use celblit_macros as __macros;
            pub struct Assets;
            impl Assets { pub fn embedded<P, B>(files: impl IntoIterator<Item = (P, B)>) -> Vec<(P, B)> { Vec::from_iter(files) } }";
        package.write("src/lib.rs", library);
        package.write("src/embed.rs", include_str!("../../src/assets/embed.rs"));
        let program = r#"fn main() {
            for (name, bytes) in game::embed!("art") { print!("{name}={} ", bytes.escape_ascii()) }
        }"#;
        package.write("src/main.rs", program);
        package
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// What the program prints, and what Cargo does.
    fn run(&self) -> (String, String) {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--offline", "--target-dir=target"]).env("CARGO_TERM_QUIET", "false");
        let output = cargo.current_dir(&self.0).output().unwrap();
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    #[track_caller]
    fn expect(&self, printed: &str) {
        let (output, log) = self.run();
        assert_eq!(output, printed, "{log}");
    }
}

#[test]
fn each_change_to_the_folder_reaches_the_next_build() {
    let package = Package::new();
    let (_, log) = package.run();
    assert!(log.contains("art cannot be embedded"), "{log}");

    for (name, text) in [("art/b \"é\".txt", "1"), ("art/.DS_Store", ""), ("art/.git/config", ""), ("art/deep/a", "2")]
    {
        package.write(&name.replace('"', if cfg!(windows) { "" } else { "\"" }), text);
    }
    let first = if cfg!(windows) { "b é.txt=1" } else { "b \"é\".txt=1" };
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", package.0.path().join("art/deep/circle")).unwrap();
    package.expect(&format!("{first} deep/a=2 "));

    // Windows may refuse the link by which Cargo sees that nothing has changed.
    let (_, log) = package.run();
    assert!(!log.contains("Compiling") || cfg!(windows), "{log}");

    package.write("art/deep/added", "3");
    package.expect(&format!("{first} deep/a=2 deep/added=3 "));
    package.write("art/deep/a", "4");
    package.expect(&format!("{first} deep/a=4 deep/added=3 "));
    fs::remove_dir_all(package.0.path().join("art/deep")).unwrap();
    package.expect(&format!("{first} "));
}
