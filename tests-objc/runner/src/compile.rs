//! Compiles and links a test. Objects are cached by command and by the contents of what they include.

use std::collections::HashMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};

use crate::header::{Plan, Role};
use crate::options::Options;
use crate::variant::{Abi, Tool, Variant};

/// Every IMP has parameters that it ignores, and is called through a cast.
const COMMON_FLAGS: &str = "-gdwarf-4 -fexceptions -pthread -D_GNU_SOURCE \
    -Wall -Wextra -Werror -Wno-unused-parameter -Wno-cast-function-type";
const HARNESS: [&str; 3] = ["harness.c", "threads.c", "measure.c"];

pub struct Builder {
    pub support: PathBuf,
    pub work: PathBuf,
    objects_in_use: Mutex<HashMap<PathBuf, Arc<Mutex<()>>>>,
}

impl Builder {
    pub fn new(options: &Options) -> Result<Self> {
        fs::create_dir_all(options.work.join("objects"))?;
        Ok(Self {
            support: options.suite.join("support").canonicalize()?,
            work: options.work.canonicalize()?,
            objects_in_use: Mutex::default(),
        })
    }

    /// Leaves `program`, and its libraries and plug-ins, in `folder`.
    pub fn program(&self, source: &Path, plan: &Plan, variant: &Variant, folder: &Path) -> Result<()> {
        let mut inputs = vec![self.object(source, &plan.flags, variant)?];
        inputs.extend(self.support_objects(plan, variant)?);
        let mut flags = [&plan.flags[..], &plan.link].concat();
        let mut cxx = is_cxx(source);
        for part in &plan.parts {
            let variant = &Variant { abi: part.abi.unwrap_or(variant.abi), ..variant.clone() };
            if part.role == Role::Source {
                cxx |= is_cxx(&part.path);
                inputs.push(self.object(&part.path, &part.flags, variant)?);
                continue;
            }
            let library = folder.join(part.path.file_name().context("no file name")?).with_extension("so");
            let object = self.object(&part.path, &[&part.flags[..], &["-fPIC".into()]].concat(), variant)?;
            let library_flags = [&part.flags[..], &["-shared".into()]].concat();
            link(&[object], &library_flags, is_cxx(&part.path), variant, &library)?;
            flags.push("-rdynamic".into());
            if part.role == Role::Library {
                inputs.push(library);
            }
        }
        link(&inputs, &flags, cxx, variant, &folder.join("program"))
    }

    pub fn support_objects(&self, plan: &Plan, variant: &Variant) -> Result<Vec<PathBuf>> {
        let root = (!plan.without_root).then_some("root.m");
        let compile = |name| self.object(&self.support.join(name), &[], variant);
        HARNESS.into_iter().chain(root).map(compile).collect()
    }

    /// The compiler and flags for a source file with this extension.
    pub fn compiler(&self, source: &Path, variant: &Variant) -> Vec<String> {
        let mut command = driver(is_cxx(source), variant);
        command.extend(COMMON_FLAGS.split_whitespace().map(String::from));
        command.push(format!("-O{}", variant.level));
        command.push(format!("-I{}/include", variant.prefix.display()));
        command.push(format!("-I{}", self.support.display()));
        if variant.abi != Abi::Gobjc {
            command.extend(["-fblocks", "-Qunused-arguments"].map(String::from));
        }
        if has_extension(source, ["m", "mm"]) {
            command.push("-fobjc-exceptions".into());
            command.push(format!("-DABI_{}", variant.abi.name().to_uppercase().replace(['-', '.'], "_")));
            match variant.abi {
                Abi::Gobjc => command.extend((!is_cxx(source)).then(|| "-std=gnu11".into())),
                abi => command.push(format!("-fobjc-runtime={}", abi.name())),
            }
        }
        command
    }

    fn object(&self, source: &Path, flags: &[String], variant: &Variant) -> Result<PathBuf> {
        let mut command = self.compiler(source, variant);
        command.extend_from_slice(flags);
        command.extend(["-MMD".into(), "-c".into(), source.display().to_string()]);
        let object = self.work.join(format!("objects/{}.o", digest(&command)));
        let stamp = object.with_extension("stamp");

        let in_use = self.objects_in_use.lock().unwrap().entry(object.clone()).or_default().clone();
        let _guard = in_use.lock().unwrap();
        if !fs::read_to_string(&stamp).is_ok_and(|old| inputs_digest(&object).is_ok_and(|new| old == new)) {
            fs::write(&stamp, "")?;
            produce(&command, &object)?;
            fs::write(&stamp, inputs_digest(&object)?)?;
        }
        Ok(object)
    }
}

pub fn runtime_link_flags(variant: &Variant) -> Vec<String> {
    let folder = variant.prefix.join("lib").display().to_string();
    let others = ["-lobjc", "-lm", "-pthread"].map(String::from);
    [format!("-L{folder}"), format!("-Wl,-rpath,{folder}")].into_iter().chain(others).collect()
}

fn driver(cxx: bool, variant: &Variant) -> Vec<String> {
    let Variant { arch, clang, .. } = variant;
    let mut command = match variant.abi {
        Abi::Gobjc => vec![format!("{arch}-linux-gnu-{}", if cxx { "g++" } else { "gcc" })],
        _ => vec![
            format!("clang{}-{clang}", if cxx { "++" } else { "" }),
            format!("--target={arch}-linux-gnu"),
        ],
    };
    if variant.tool == Some(Tool::Asan) && variant.abi != Abi::Gobjc {
        command.push("-fsanitize=address".into());
    }
    command
}

fn link(inputs: &[PathBuf], flags: &[String], cxx: bool, variant: &Variant, output: &Path) -> Result<()> {
    let mut command = driver(cxx, variant);
    command.push("-Wl,--no-as-needed".into());
    command.extend(inputs.iter().map(|input| input.display().to_string()));
    command.extend(flags.iter().cloned());
    command.extend(runtime_link_flags(variant));
    produce(&command, output)
}

fn produce(command: &[String], output: &Path) -> Result<()> {
    let result = Command::new(&command[0]).args(&command[1..]).arg("-o").arg(output).output();
    let result = result.with_context(|| format!("cannot run {}", command[0]))?;
    ensure!(result.status.success(), "{}$ {}", String::from_utf8_lossy(&result.stderr), command.join(" "));
    Ok(())
}

/// A digest of the files that the compiler listed as the object's inputs.
fn inputs_digest(object: &Path) -> Result<String> {
    let rule = fs::read_to_string(object.with_extension("d"))?.replace("\\\n", " ");
    let words = shlex::split(&rule).context("unreadable dependency file")?;
    Ok(digest(&words.iter().skip(1).map(fs::read).collect::<Result<Vec<_>, _>>()?))
}

fn digest(value: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn is_cxx(source: &Path) -> bool {
    has_extension(source, ["cc", "mm"])
}

fn has_extension(path: &Path, extensions: [&str; 2]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|&wanted| found == wanted))
}
