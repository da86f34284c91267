//! Having Cargo build the game for a browser.

use celblit::Error;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

const TARGET: &str = "wasm32-unknown-unknown";

const COMPILER_FLAGS: [&str; 4] = [
    // This gives celblit its host for browsers. Without it, a build for WebAssembly asks nothing of its embedder.
    "--cfg=celblit_web",
    "-Ctarget-feature=+simd128",
    // `run` leaves `main` by an exception, which must drop nothing.
    "-Cpanic=abort",
    // A game has the stack that it has on Linux, in place of 1 MiB.
    "-Clink-arg=-zstack-size=8388608",
];

/// Every player has to fetch the program before it starts.
const FOR_SIZE: [&str; 3] = ["opt-level='s'", "lto=true", "codegen-units=1"];

/// Which program to build, as Cargo is told.
#[derive(clap::Args)]
#[command(next_help_heading = "As for Cargo")]
pub struct Target {
    /// Build this example
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    /// Build this one of the package's programs
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Build this package of a workspace
    #[arg(long, short, value_name = "NAME")]
    package: Option<String>,
    /// Turn on these features of the package
    #[arg(long, short = 'F', value_name = "LIST")]
    features: Vec<String>,
    /// Turn off the package's default features
    #[arg(long)]
    no_default_features: bool,
    /// Build with this profile as it is, such as `release` for speed. Without it, the build is optimised for size
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
}

pub struct Program {
    pub name: String,
    pub wasm: Vec<u8>,
}

pub fn build(target: &Target) -> Result<Program, Error> {
    check_target_is_installed()?;
    let mut cargo = tool("CARGO", "cargo");
    cargo.args(["build", "--target", TARGET, "--message-format=json-render-diagnostics"]);
    match &target.profile {
        Some(profile) => cargo.arg(format!("--profile={profile}")),
        None => cargo.arg("--release").args(FOR_SIZE.map(|setting| format!("--config=profile.release.{setting}"))),
    };
    for (flag, value) in [("example", &target.example), ("bin", &target.bin), ("package", &target.package)] {
        cargo.args(value.iter().map(|value| format!("--{flag}={value}")));
    }
    cargo.args(target.features.iter().map(|list| format!("--features={list}")));
    cargo.args(target.no_default_features.then_some("--no-default-features"));
    add_compiler_flags(&mut cargo);
    let output = output_of(&mut cargo)?;
    if !output.status.success() {
        return Err(Error::new("Cargo could not build the game").with_cure("see its messages above"));
    }
    let (name, path) = only_program(&String::from_utf8_lossy(&output.stdout))?;
    Ok(Program { name, wasm: fs::read(&path).map_err(|error| Error::from(error).in_file(path))? })
}

/// Without the target, Cargo would fail once for each crate, and bury the cure.
fn check_target_is_installed() -> Result<(), Error> {
    let output = output_of(tool("RUSTC", "rustc").args(["--print", "target-libdir", "--target", TARGET]))?;
    if output.status.success() && !Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir() {
        let cure = format!("run: rustup target add {TARGET}");
        return Err(Error::new("Rust's target for WebAssembly is not installed").with_cure(cure));
    }
    Ok(())
}

/// Cargo takes its flags from the first place that has any, so ours must join those.
fn add_compiler_flags(cargo: &mut Command) {
    for (variable, separator) in [("CARGO_ENCODED_RUSTFLAGS", "\x1f"), ("RUSTFLAGS", " ")] {
        if let Some(mut flags) = env::var_os(variable) {
            flags.push(if flags.is_empty() { "" } else { separator });
            flags.push(COMPILER_FLAGS.join(separator));
            cargo.env(variable, flags);
            return;
        }
    }
    // The flags of a `cfg` table are added to any that the user has under the target's name.
    cargo.arg(format!("--config=target.'cfg(target_arch = \"wasm32\")'.rustflags={COMPILER_FLAGS:?}"));
}

/// The name and the file of the program that Cargo's messages tell of.
fn only_program(messages: &str) -> Result<(String, PathBuf), Error> {
    let program_in = |line| {
        let message: Value = serde_json::from_str(line).ok()?;
        Some((message["target"]["name"].as_str()?.to_owned(), message["executable"].as_str()?.into()))
    };
    let mut programs: Vec<(String, PathBuf)> = messages.lines().filter_map(program_in).collect();
    if programs.len() > 1 {
        let mut names: Vec<&str> = programs.iter().map(|(name, _)| &**name).collect();
        names.sort_unstable();
        let cure = format!("choose one of {} with --bin", names.join(", "));
        return Err(Error::new("there is more than one program here").with_cure(cure));
    }
    let cure = "run this in a game's package, or name one of its examples with --example";
    programs.pop().ok_or_else(|| Error::new("this package has no program").with_cure(cure))
}

fn tool(variable: &str, name: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or_else(|| name.into()))
}

/// Its progress and its errors go straight to the user.
fn output_of(command: &mut Command) -> Result<Output, Error> {
    command.stderr(Stdio::inherit()).output().map_err(|error| {
        let cause = format!("{} cannot be started: {error}", command.get_program().display());
        Error::new(cause).with_cure("install Rust, from https://rustup.rs")
    })
}
