//! The command line.

use std::num::NonZero;
use std::path::PathBuf;
use std::thread::available_parallelism;

use clap::{Parser, ValueEnum};

use crate::variant::{Abi, Tool};

/// Runs the Objective-C conformance tests. tests-objc/README.md has the file format.
#[derive(Parser)]
pub struct Options {
    /// Run only the tests whose name (topic/file) contains one of these
    names: Vec<String>,
    /// Leave out the tests whose name contains one of these
    #[arg(long, value_delimiter = ',')]
    exclude: Vec<String>,
    /// An installed runtime (include/ and lib/libobjc.so) of either architecture; repeatable
    #[arg(long, required_unless_present = "debug_prefix")]
    pub prefix: Vec<PathBuf>,
    /// The same, for a debug build
    #[arg(long)]
    pub debug_prefix: Vec<PathBuf>,
    /// Build against the prefix, but run on this other libobjc shared library
    #[arg(long)]
    pub peer: Option<PathBuf>,
    /// Use only the prefixes of this architecture
    #[arg(long, value_parser = ["x86_64", "aarch64"])]
    pub arch: Option<String>,
    /// The compiler ABIs
    #[arg(long, value_delimiter = ',', default_values = Abi::value_variants().iter().map(|abi| abi.name()))]
    pub abi: Vec<Abi>,
    /// The major versions of clang
    #[arg(long, value_delimiter = ',', default_value = "19")]
    pub clang: Vec<u32>,
    /// The optimisation levels
    #[arg(long, value_delimiter = ',', default_value = "2,0")]
    pub level: Vec<u8>,
    /// Take the levels in turn across ABIs and prefixes, instead of every combination
    #[arg(long)]
    pub alternate: bool,
    /// Run under a memory checker (native architecture only)
    #[arg(long)]
    pub tool: Option<Tool>,
    /// Multiply the sizes of the scale tests
    #[arg(long, default_value_t = 1)]
    pub scale: u32,
    /// How long each race runs, in milliseconds
    #[arg(long, default_value_t = 200)]
    pub race_ms: u32,
    /// How many tests run at once
    #[arg(long, short, default_value_t = available_parallelism().unwrap_or(NonZero::<usize>::MIN))]
    pub jobs: NonZero<usize>,
    /// Also list the tests that pass, with their output
    #[arg(long, short)]
    pub verbose: bool,
    /// The folder of tests
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/.."))]
    pub suite: PathBuf,
    /// Where objects are cached and failed tests are kept
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../build/suite"))]
    pub work: PathBuf,
}

impl Options {
    pub fn selects(&self, test: &str) -> bool {
        let matches = |parts: &[String]| parts.iter().any(|part| test.contains(part));
        (self.names.is_empty() || matches(&self.names)) && !matches(&self.exclude)
    }
}
