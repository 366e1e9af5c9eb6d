//! What the tests share: running tools, the installed library, and seeds.

#![allow(dead_code, reason = "each test uses a part")]

use proptest::test_runner::{Config, RngSeed};
use std::collections::BTreeSet;
use std::env::consts::ARCH;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn clang() -> String {
    format!("clang-{}", env::var("CLANG_VERSION").as_deref().unwrap_or("19"))
}

/// An empty folder for one test's files.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// A command from words separated by spaces, to be run at the top of the repository.
pub fn command(words: &str) -> Command {
    let mut words = words.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words).current_dir(repository());
    command
}

/// The standard output of a command that has to succeed.
pub fn output_of(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}; `make test` installs the tools"));
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    stdout.into_owned()
}

/// The public headers, as a program names them.
pub fn headers() -> Vec<String> {
    let listing = output_of(&mut command(r"find include -name *.h -printf %P\n"));
    listing.lines().map(String::from).collect()
}

/// The lines of exports.txt.
pub fn listed_exports() -> BTreeSet<&'static str> {
    include_str!("../../exports.txt").lines().collect()
}

/// The entry points that an architecture's assembly exports.
pub fn assembly_exports(arch: &str) -> Vec<String> {
    let lines = output_of(&mut command(&format!("grep -rhw ^EXPORT asm/{arch}")));
    lines.lines().map(|line| line["EXPORT ".len()..].into()).collect()
}

/// A release build, installed under build/.
pub struct Stage {
    pub arch: &'static str,
    pub libraries: PathBuf,
}

impl Stage {
    /// One for each architecture that this machine tests, brought up to date.
    pub fn all() -> &'static [Self] {
        static STAGES: OnceLock<Vec<Stage>> = OnceLock::new();
        STAGES.get_or_init(|| BTreeSet::from([ARCH, "aarch64"]).into_iter().map(Self::build).collect())
    }

    fn build(arch: &'static str) -> Self {
        let target = if arch == ARCH { String::new() } else { format!("{arch}-unknown-linux-gnu") };
        output_of(&mut command(&format!("make stage PROFILE=release TARGET={target}")));
        Self { arch, libraries: repository().join(format!("build/{arch}-release/stage/lib")) }
    }

    pub fn run(&self, program: &Path) -> String {
        let arch = self.arch;
        let emulator =
            if arch == ARCH { "env".into() } else { format!("qemu-{arch} -L /usr/{arch}-linux-gnu") };
        output_of(command(&emulator).arg(program).env("LD_LIBRARY_PATH", &self.libraries))
    }
}

/// The same cases on every run, unless PROPTEST_RNG_SEED asks for others.
pub fn seeded() -> Config {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}
