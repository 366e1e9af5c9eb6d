//! Instance variables and properties. Their texts are permanent.

use super::Class;
use crate::abi::Text;
use std::ffi::c_char;
use std::sync::atomic::{AtomicPtr, Ordering};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ownership {
    Unknown,
    Strong,
    Weak,
    Unretained,
}

#[derive(Clone)]
pub struct Ivar {
    /// A bit-field may have no name.
    pub name: Option<Text>,
    pub types: Option<Text>,
    pub offset: isize,
    pub ownership: Ownership,
}

pub struct Property {
    pub name: Text,
    attributes: AtomicPtr<c_char>,
}

impl Property {
    pub fn new(name: Text, attributes: Text) -> Self {
        Self { name, attributes: attributes.as_ptr().cast_mut().into() }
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
        Self::new(self.name, self.attributes())
    }
}

impl Class {
    #[inline]
    pub fn own_ivar(self, name: Text) -> Option<&'static Ivar> {
        self.data().ivars.iter().find(|ivar| ivar.name == Some(name))
    }

    #[inline]
    pub fn own_property(self, name: Text) -> Option<&'static Property> {
        self.data().properties.iter().find(|property| property.name == name)
    }
}
