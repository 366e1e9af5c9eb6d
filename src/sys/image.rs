//! The executable and shared libraries of the process.
//!
//! `locate` and `pin` take the dynamic linker's locks, so none of ours may be held.

use super::append_list::AppendList;
use std::ffi::{CStr, CString, c_int, c_void};
use std::ops::Range;
use std::os::unix::ffi::OsStringExt;
use std::sync::atomic::{AtomicBool, Ordering};

pub struct Image {
    /// Empty for the executable.
    link_name: CString,
    /// The executable's path, which costs a system call, so it is found on demand.
    executable_path: AppendList<CString>,
    span: Range<usize>,
    segments: Vec<Segment>,
    /// The ELF header.
    pub header: usize,
}

struct Segment {
    addresses: Range<usize>,
    flags: u32,
    file_offset: u64,
}

static PINNED: AppendList<Image> = AppendList::new();

/// Rules out most addresses in the heap or a stack with one load.
static NEAR_PINNED: [AtomicBool; REGIONS] = [const { AtomicBool::new(false) }; REGIONS];
const REGIONS: usize = 2048;
const REGION_SIZE: usize = 256 << 10;

#[inline(always)]
fn region(address: usize) -> usize {
    address / REGION_SIZE % REGIONS
}

impl Image {
    pub fn contains(&self, address: usize) -> bool {
        self.span.contains(&address)
    }

    fn segment_at(&self, address: usize) -> Option<&Segment> {
        self.segments.iter().find(|segment| segment.addresses.contains(&address))
    }

    /// Where in the image's file the byte at `address` came from.
    pub fn file_offset_of(&self, address: usize) -> Option<u64> {
        self.segment_at(address)
            .map(|segment| segment.file_offset + (address - segment.addresses.start) as u64)
    }

    pub fn path(&self) -> &CStr {
        if !self.link_name.is_empty() {
            return &self.link_name;
        }
        self.executable_path.iter().last().unwrap_or_else(|| {
            let path = std::env::current_exe().unwrap_or_default().into_os_string().into_vec();
            self.executable_path.push(CString::new(path).unwrap_or_default())
        })
    }
}

impl std::fmt::Display for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        super::Printable(self.path().to_bytes()).fmt(f)
    }
}

/// The image that the runtime is in. Start-up asks first, because the child of a `fork` can find
/// the dynamic linker's list locked for good.
pub fn own() -> Option<&'static Image> {
    static OWN: AppendList<Image> = AppendList::new();
    OWN.iter().next().or_else(|| Some(OWN.push(locate(own as *const () as usize)?)))
}

/// The pinned images, newest first.
pub fn pinned() -> impl Iterator<Item = &'static Image> {
    PINNED.iter()
}

#[inline]
pub fn pinned_at(address: usize) -> Option<&'static Image> {
    NEAR_PINNED[region(address)]
        .load(Ordering::Relaxed)
        .then(|| pinned().find(|image| image.contains(address)))?
}

/// Whether the bytes at `address` can never change or go away.
#[inline(always)]
pub fn is_constant(address: usize) -> bool {
    #[cold]
    #[inline(never)]
    fn is_read_only(address: usize) -> bool {
        let segment = pinned_at(address).and_then(|image| image.segment_at(address));
        segment.is_some_and(|segment| segment.flags & libc::PF_W == 0)
    }
    NEAR_PINNED[region(address)].load(Ordering::Relaxed) && is_read_only(address)
}

/// The bytes at `address`, which may be anything, if an image has them.
pub fn read<const N: usize>(address: usize) -> Option<[u8; N]> {
    let image = locate(address)?;
    let segment = image.segment_at(address)?;
    let is_readable = segment.flags & libc::PF_R != 0 && segment.addresses.end - address >= N;
    // SAFETY: the bytes are mapped and readable.
    is_readable.then(|| unsafe { std::ptr::with_exposed_provenance::<[u8; N]>(address).read() })
}

pub fn locate(address: usize) -> Option<Image> {
    type Search = (usize, Option<Image>);
    unsafe extern "C" fn visit(info: *mut libc::dl_phdr_info, _: usize, search: *mut c_void) -> c_int {
        // SAFETY: the dynamic linker passes a valid record, and our own `search`.
        let (info, (address, found), headers) = unsafe {
            let headers = std::slice::from_raw_parts((*info).dlpi_phdr, (*info).dlpi_phnum.into());
            (&*info, &mut *search.cast::<Search>(), headers)
        };
        let segments = headers.iter().filter(|header| header.p_type == libc::PT_LOAD).map(|header| {
            let start = (info.dlpi_addr + header.p_vaddr) as usize;
            Segment {
                addresses: start..start + header.p_memsz as usize,
                flags: header.p_flags,
                file_offset: header.p_offset,
            }
        });
        if !segments.clone().any(|segment| segment.addresses.contains(address)) {
            return 0;
        }
        let span = segments
            .clone()
            .map(|segment| segment.addresses)
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        *found = span.map(|span| Image {
            // SAFETY: the name is a C string.
            link_name: unsafe { CStr::from_ptr(info.dlpi_name) }.into(),
            executable_path: AppendList::new(),
            header: span.start,
            span,
            segments: segments.collect(),
        });
        1
    }
    super::lock::assert_none_held();
    let mut search: Search = (address, None);
    // SAFETY: `visit` matches `search`.
    unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut search).cast()) };
    search.1
}

/// Keeps the image at `address` loaded for good, because the runtime is about to point into it.
/// Also tells whether it is new.
pub fn pin(address: usize) -> Option<(&'static Image, bool)> {
    if let Some(image) = pinned_at(address) {
        return Some((image, false));
    }
    let image = locate(address)?;
    if !image.link_name.is_empty() {
        open_loaded(&image.link_name, libc::RTLD_NODELETE);
    }
    for start in image.span.clone().step_by(REGION_SIZE).take(REGIONS).chain([image.span.end]) {
        NEAR_PINNED[region(start)].store(true, Ordering::Relaxed);
    }
    Some((PINNED.push(image), true))
}

/// A handle for a library that is loaded already. It finds `dlopen` by name because a reference to
/// it makes GNU ld warn at every `-static` link, where there are no libraries to open.
pub fn open_loaded(path: &CStr, flags: c_int) -> Option<std::ptr::NonNull<c_void>> {
    type Open = extern "C" fn(*const std::ffi::c_char, c_int) -> *mut c_void;
    // SAFETY: that is the type of `dlopen`.
    let open: Option<Open> =
        unsafe { std::mem::transmute(libc::dlsym(libc::RTLD_DEFAULT, c"dlopen".as_ptr())) };
    std::ptr::NonNull::new(open?(path.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD | flags))
}

/// An address inside the image that `handle` names.
///
/// # Safety
/// `handle` came from `dlopen`.
pub unsafe fn address_of_handle(handle: *mut c_void) -> usize {
    // The start of `struct link_map`: the base, the name and the dynamic section.
    let mut map: *const [usize; 3] = std::ptr::null();
    // SAFETY: the caller's promise.
    unsafe {
        libc::dlinfo(handle, libc::RTLD_DI_LINKMAP, (&raw mut map).cast());
        map.as_ref().map_or(0, |map| map[2])
    }
}
