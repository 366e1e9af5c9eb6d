//! Tables of stubs: a copy of the template in `block_trampolines.S`, then a word for each slot.
//!
//! The code is mapped from a file, executable from the start and never writable, which policies such as
//! `PR_SET_MDWE` allow. Takes no lock.

use std::ffi::{OsStr, c_int, c_void};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicPtr, Ordering};

use crate::abi::Imp;
use crate::abi::layout::{
    BLOCK_INVOKE, TRAMPOLINE_SLOT_SIZE, TRAMPOLINE_STRET_OFFSET, TRAMPOLINE_TABLE_SIZE,
};
use crate::blocks::Block;
use crate::sys::{fatal, image};

pub const SLOTS_IN_TABLE: usize = TRAMPOLINE_TABLE_SIZE / TRAMPOLINE_SLOT_SIZE;

unsafe extern "C" {
    #[link_name = "rt_block_trampolines"]
    safe static TEMPLATE: [u8; TRAMPOLINE_TABLE_SIZE];
}

unsafe extern "C-unwind" {
    safe fn pthread_setcancelstate(state: c_int, previous: &mut c_int) -> c_int;
}

/// A table, which stays mapped for good.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Table(NonNull<c_void>);

impl Table {
    #[cold]
    #[inline(never)]
    pub fn map() -> Self {
        // `open`, `read` and `write` are cancellation points, and no caller expects this to be one.
        const CANCEL_DISABLE: c_int = 1;
        let mut cancel_state = CANCEL_DISABLE;
        pthread_setcancelstate(CANCEL_DISABLE, &mut cancel_state);
        let table =
            Self::try_map().unwrap_or_else(|error| fatal!("cannot map the code of a block IMP: {error}"));
        pthread_setcancelstate(cancel_state, &mut 0);
        table
    }

    fn try_map() -> io::Result<Self> {
        let (file, offset) = template_in_image().map_or_else(template_in_sealed_file, Ok)?;
        let anonymous = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: the first call picks unused addresses, and the others replace its two halves.
        unsafe {
            let code = mmap(ptr::null_mut(), 2 * TRAMPOLINE_TABLE_SIZE, libc::PROT_NONE, anonymous, -1, 0)?;
            let words = code.byte_add(TRAMPOLINE_TABLE_SIZE);
            let over = |half: NonNull<c_void>, protection, flags, fd, offset| {
                mmap(half.as_ptr(), TRAMPOLINE_TABLE_SIZE, protection, flags | libc::MAP_FIXED, fd, offset)
            };
            over(code, libc::PROT_READ | libc::PROT_EXEC, libc::MAP_PRIVATE, file.as_raw_fd(), offset)?;
            over(words, libc::PROT_READ | libc::PROT_WRITE, anonymous, -1, 0)?;
            Ok(Self(code))
        }
    }

    pub fn slots(self) -> impl DoubleEndedIterator<Item = Slot> {
        (0..SLOTS_IN_TABLE).map(move |index| Slot { table: self, index })
    }

    pub fn starts_at_or_before(self, imp: Imp) -> bool {
        self.0.as_ptr() <= imp.as_ptr()
    }

    pub fn slot_at(self, imp: Imp) -> Option<Slot> {
        let index = imp.as_ptr().addr().wrapping_sub(self.0.addr().get()) / TRAMPOLINE_SLOT_SIZE;
        (index < SLOTS_IN_TABLE).then_some(Slot { table: self, index })
    }
}

#[derive(Clone, Copy)]
pub struct Slot {
    table: Table,
    index: usize,
}

impl Slot {
    pub fn index(self) -> usize {
        self.index
    }

    /// The slot's stub for the way in which `block` returns its result.
    pub fn stub_for(self, block: Block) -> Imp {
        let variant = if cfg!(target_arch = "x86_64") && block.returns_in_memory() {
            TRAMPOLINE_STRET_OFFSET
        } else {
            0
        };
        // SAFETY: a stub starts there.
        unsafe {
            let stub = self.table.0.byte_add(self.index * TRAMPOLINE_SLOT_SIZE + variant);
            Imp::from_ptr(stub.as_ptr()).unwrap_unchecked()
        }
    }

    /// Makes the stubs call `block`, or report a call after removal.
    pub fn point_at(self, block: Option<Block>) {
        static REMOVED: [extern "C" fn() -> !; BLOCK_INVOKE / 8 + 1] = [called_after_removal; _];
        extern "C" fn called_after_removal() -> ! {
            fatal!("a block IMP was called after imp_removeBlock")
        }
        let target = block.map_or((&raw const REMOVED).cast_mut().cast(), Block::as_ptr);
        // SAFETY: the words follow the code, and only atomic accesses touch them.
        let word = unsafe {
            self.table.0.byte_add(TRAMPOLINE_TABLE_SIZE).cast::<AtomicPtr<c_void>>().add(self.index).as_ref()
        };
        word.store(target, Ordering::Release);
    }
}

/// The file that the template was loaded from, if its name still leads to the same bytes.
fn template_in_image() -> Option<(File, u64)> {
    let address = TEMPLATE.as_ptr().addr();
    let image = image::own()?;
    // A relative name may now lead to a file that someone else can change.
    let path =
        Some(Path::new(OsStr::from_bytes(image.path().to_bytes()))).filter(|path| path.is_absolute())?;
    let (file, offset) = (File::open(path).ok()?, image.file_offset_of(address)?);
    let mut bytes = vec![0; TRAMPOLINE_TABLE_SIZE];
    file.read_exact_at(&mut bytes, offset).ok()?;
    (bytes == TEMPLATE).then_some((file, offset))
}

/// For a library that has been upgraded or deleted, or is out of reach: a nameless file that nobody can change.
fn template_in_sealed_file() -> io::Result<(File, u64)> {
    // SAFETY: the name is a C string, and the new descriptor is ours alone.
    let mut file = unsafe {
        File::from_raw_fd(succeeded(libc::memfd_create(
            c"objc-block-imps".as_ptr(),
            libc::MFD_CLOEXEC | libc::MFD_ALLOW_SEALING,
        ))?)
    };
    file.write_all(&TEMPLATE)?;
    let seals = libc::F_SEAL_WRITE | libc::F_SEAL_SHRINK | libc::F_SEAL_GROW | libc::F_SEAL_SEAL;
    // SAFETY: the command takes an integer.
    succeeded(unsafe { libc::fcntl(file.as_raw_fd(), libc::F_ADD_SEALS, seals) })?;
    Ok((file, 0))
}

fn succeeded(result: c_int) -> io::Result<c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// # Safety
/// With `MAP_FIXED`, the addresses are the caller's to replace.
unsafe fn mmap(
    at: *mut c_void,
    size: usize,
    protection: c_int,
    flags: c_int,
    fd: c_int,
    offset: u64,
) -> io::Result<NonNull<c_void>> {
    // SAFETY: the caller's promise.
    let mapped = unsafe { libc::mmap(at, size, protection, flags, fd, offset.cast_signed()) };
    NonNull::new(mapped).filter(|_| mapped != libc::MAP_FAILED).ok_or_else(io::Error::last_os_error)
}
