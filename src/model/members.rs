//! Instance variables and properties. Their texts are permanent.

use super::{Class, ClassData};
use crate::abi::Text;
use crate::cache::Entry;
use crate::sys::append_list::AppendList;
use crate::sys::name_table::Hashed;
use std::ffi::c_char;
use std::sync::atomic::{AtomicPtr, Ordering};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ownership {
    Unknown,
    Strong,
    Weak,
    Unretained,
}

/// A member's name, with what it takes to find the member by it.
pub struct MemberName {
    /// A bit-field may have none.
    pub text: Option<Text>,
    length: u32,
    hash: u32,
    /// What caches hold for the member: one entry for each key that it has been found by.
    entries: AppendList<Entry>,
}

impl MemberName {
    pub fn new(text: Option<Text>) -> Self {
        let Hashed { bytes, hash } = Hashed::new(text.map_or(&[], Text::bytes));
        Self { text, length: bytes.len() as u32, hash, entries: AppendList::new() }
    }

    #[inline(always)]
    pub fn is(&self, name: Hashed) -> bool {
        // SAFETY: the text has at least that length.
        let bytes =
            |text: Text| unsafe { std::slice::from_raw_parts(text.as_ptr().cast(), self.length as usize) };
        self.hash == name.hash && self.text.is_some_and(|text| name.is(bytes(text)))
    }

    /// `member` is the one that has this name.
    pub fn entry<M>(&self, key: u64, member: &M) -> &Entry {
        self.entries.iter().find(|entry| entry.key() == key).unwrap_or_else(|| {
            let value = AtomicPtr::new(std::ptr::from_ref(member).cast_mut().cast());
            self.entries.push(Entry { value, key: key.into() })
        })
    }
}

impl Clone for MemberName {
    fn clone(&self) -> Self {
        Self::new(self.text)
    }
}

#[derive(Clone)]
pub struct Ivar {
    pub name: MemberName,
    pub types: Option<Text>,
    pub offset: isize,
    pub ownership: Ownership,
}

pub struct Property {
    pub name: MemberName,
    attributes: AtomicPtr<c_char>,
}

impl Property {
    pub fn new(name: Text, attributes: Text) -> Self {
        Self { name: MemberName::new(Some(name)), attributes: attributes.as_ptr().cast_mut().into() }
    }

    #[inline]
    pub fn attributes(&self) -> Text {
        // SAFETY: only permanent texts are stored.
        unsafe { Text::from_ptr(self.attributes.load(Ordering::Acquire)).unwrap_unchecked() }
    }

    pub fn set_attributes(&self, attributes: Text) {
        self.attributes.store(attributes.as_ptr().cast_mut(), Ordering::Release);
    }
}

impl Clone for Property {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), attributes: self.attributes().as_ptr().cast_mut().into() }
    }
}

/// An ivar or a property.
pub trait Member: Sized + 'static {
    /// One bit that tells the two apart.
    const KIND: u64;
    fn name(&self) -> &MemberName;
    fn list_in(class: &ClassData) -> &AppendList<Self>;
}

impl Member for Ivar {
    const KIND: u64 = 0;

    fn name(&self) -> &MemberName {
        &self.name
    }

    fn list_in(class: &ClassData) -> &AppendList<Self> {
        &class.ivars
    }
}

impl Member for Property {
    const KIND: u64 = 1;

    fn name(&self) -> &MemberName {
        &self.name
    }

    fn list_in(class: &ClassData) -> &AppendList<Self> {
        &class.properties
    }
}

impl Class {
    #[inline]
    pub fn own_member<M: Member>(self, name: Hashed) -> Option<&'static M> {
        M::list_in(self.data()).iter().find(|member| member.name().is(name))
    }
}
