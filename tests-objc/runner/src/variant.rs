//! A variant is one way to build and run a test: runtime, architecture, compiler, ABI, level and checker.

use std::env::consts::ARCH;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use crate::options::Options;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Abi {
    #[value(name = "gnustep-2.2")]
    Gnustep22,
    #[value(name = "gnustep-2.0")]
    Gnustep20,
    #[value(name = "gnustep-1.9")]
    Gnustep19,
    Gcc,
    Gobjc,
}

impl Abi {
    /// Its name, then the families that it belongs to.
    fn tags(self) -> &'static [&'static str] {
        match self {
            Self::Gnustep22 => &["gnustep-2.2", "gnustep-2", "gnustep", "clang"],
            Self::Gnustep20 => &["gnustep-2.0", "gnustep-2", "gnustep", "clang"],
            Self::Gnustep19 => &["gnustep-1.9", "gnustep", "clang"],
            Self::Gcc => &["gcc", "fragile", "clang"],
            Self::Gobjc => &["gobjc", "fragile"],
        }
    }

    pub fn name(self) -> &'static str {
        self.tags()[0]
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Tool {
    Valgrind,
    Asan,
}

#[derive(Clone)]
pub struct Variant {
    pub prefix: PathBuf,
    pub debug: bool,
    pub arch: &'static str,
    pub abi: Abi,
    pub clang: u32,
    pub level: u8,
    pub tool: Option<Tool>,
    /// The first variant of its prefix.
    pub first: bool,
}

impl Variant {
    pub fn emulated(&self) -> bool {
        self.arch != ARCH
    }

    /// Whether the variant has a tag of a test's header, or `None` if there is no such tag.
    pub fn has(&self, tag: &str) -> Option<bool> {
        Some(match tag {
            "x86_64" | "aarch64" => tag == self.arch,
            "qemu" => self.emulated(),
            "debug" => self.debug,
            "once" => self.first,
            "valgrind" => self.tool == Some(Tool::Valgrind),
            "asan" => self.tool == Some(Tool::Asan),
            "O0" | "O2" => tag == format!("O{}", self.level),
            _ if Abi::value_variants().iter().any(|abi| abi.tags().contains(&tag)) => {
                self.abi.tags().contains(&tag)
            }
            _ => tag.strip_prefix("clang-")?.parse::<u32>().ok()? == self.clang && self.abi != Abi::Gobjc,
        })
    }

    /// How many times slower than a native release build it may be; time limits grow by this.
    pub fn slowness(&self) -> u32 {
        match self.tool {
            Some(Tool::Valgrind) => 10,
            _ if self.emulated() || self.debug => 4,
            _ => 1,
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} O{}", self.arch, self.abi.name(), self.level)?;
        if self.abi != Abi::Gobjc {
            write!(f, " clang-{}", self.clang)?;
        }
        for tag in ["debug", "valgrind", "asan"] {
            if self.has(tag) == Some(true) {
                write!(f, " {tag}")?;
            }
        }
        Ok(())
    }
}

pub fn matrix(options: &Options) -> Result<Vec<Variant>> {
    let release = options.prefix.iter().map(|prefix| (prefix, false));
    let debug = options.debug_prefix.iter().map(|prefix| (prefix, true));
    let mut variants = Vec::new();
    for (prefix, debug) in release.chain(debug) {
        let arch = architecture(&prefix.join("lib/libobjc.so"))?;
        let native_only = options.tool.is_some() || options.peer.is_some();
        if options.arch.as_ref().is_some_and(|wanted| wanted != arch) || (native_only && arch != ARCH) {
            continue;
        }
        let prefix = prefix.canonicalize()?;
        let start = variants.len();
        for (position, &abi) in options.abi.iter().enumerate() {
            let clangs = match abi {
                Abi::Gobjc if options.tool == Some(Tool::Asan) => continue,
                Abi::Gobjc => &options.clang[..1],
                _ => &options.clang,
            };
            let turn = (position + usize::from(debug || arch != ARCH)) % options.level.len();
            let levels = if options.alternate { &options.level[turn..=turn] } else { &options.level };
            for &clang in clangs {
                for &level in levels {
                    let (prefix, tool, first) = (prefix.clone(), options.tool, variants.len() == start);
                    variants.push(Variant { prefix, debug, arch, abi, clang, level, tool, first });
                }
            }
        }
    }
    Ok(variants)
}

fn architecture(library: &Path) -> Result<&'static str> {
    let mut elf_header = [0; 20];
    File::open(library)
        .and_then(|mut file| file.read_exact(&mut elf_header))
        .with_context(|| format!("cannot read {}", library.display()))?;
    match elf_header[18..] {
        [62, 0] => Ok("x86_64"),
        [183, 0] => Ok("aarch64"),
        _ => bail!("{} is neither an x86_64 nor an arm64 library", library.display()),
    }
}
