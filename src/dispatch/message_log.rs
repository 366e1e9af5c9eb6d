//! The log of every send. While it is on, the caches that sends read stay empty, so the fast path
//! needs no test for it. Takes the `MessageLog` lock.

use super::search;
use crate::model::{Class, Id, graph};
use crate::selector::Sel;
use crate::sys::lock::{Mutex, Rank};
use crate::sys::{Printable, options, report};
use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

/// The file, or the failure to open it, and the process that it is for.
pub static FILE: Mutex<Option<(u32, Option<File>)>> = Mutex::new(Rank::MessageLog, None);
static IS_ON: AtomicBool = AtomicBool::new(false);

pub fn is_on() -> bool {
    IS_ON.load(Ordering::Relaxed)
}

pub fn set(is_on: bool) {
    let mut graph = graph::lock();
    graph.is_logging = is_on;
    IS_ON.store(is_on, Ordering::Relaxed);
    if !is_on {
        *FILE.lock() = None;
        return;
    }
    for root in graph.roots.clone() {
        // The entries move aside rather than go, so that no resolver is asked a second time.
        graph.walk(root, |_, class| {
            class.cache().retain(|entry| {
                class.data().side_cache.insert(entry);
                false
            });
            true
        });
    }
}

/// Others can write to the folder, so whatever is there already must be a private file of this
/// user's with no other name.
fn open(path: &Path) -> io::Result<File> {
    let flags = libc::O_NOFOLLOW | libc::O_NONBLOCK;
    let file = OpenOptions::new().append(true).create(true).mode(0o600).custom_flags(flags).open(path)?;
    let found = file.metadata()?;
    // SAFETY: `geteuid` has no precondition.
    let is_ours = found.uid() == unsafe { libc::geteuid() };
    if found.is_file() && is_ours && found.nlink() == 1 && found.mode() & 0o077 == 0 {
        Ok(file)
    } else {
        Err(io::Error::other("it is not a private file of this user"))
    }
}

pub(super) fn write(receiver: Id, class: Class, sel: Sel) {
    let Some(implementer) = search::implementer(class, sel) else { return };
    let receiver_class = receiver.class().unwrap_or(class);
    let line = format!("{} {receiver_class} {implementer} {sel}\n", receiver_class.sign());
    let process = std::process::id();
    let mut file = FILE.lock();
    file.take_if(|(owner, _)| *owner != process);
    let (_, file) = file.get_or_insert_with(|| {
        let folder = options::trusted_variable("TMPDIR").filter(|folder| !folder.is_empty());
        let path = folder.map_or_else(|| "/tmp".into(), PathBuf::from).join(format!("msgSends-{process}"));
        let shown = Printable(path.as_os_str().as_encoded_bytes());
        (process, open(&path).inspect_err(|error| report!("cannot log messages to {shown}: {error}")).ok())
    });
    if let Some(error) = file.as_mut().and_then(|file| file.write_all(line.as_bytes()).err()) {
        report!("cannot log more messages: {error}");
        *file = None;
    }
}
