//! The types in which C's unchecked arguments arrive.
//!
//! Rust code never creates an [`Out`] or a [`CText`] from an arbitrary pointer, so the contract makes
//! their methods safe. The header generator spells each as the plain C type.

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::ptr::NonNull;
use std::time::Duration;

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};

use super::error::{Error, Result};

/// An output parameter: null, or valid for writes.
#[repr(transparent)]
pub struct Out<T>(Option<NonNull<T>>);

impl<T> Out<T> {
    /// Checks the pointer, and then writes the result of `compute` to it.
    #[inline]
    pub fn fill(self, compute: impl FnOnce() -> Result<T>) -> Result<()> {
        self.0.ok_or(Error::NullPointer("out"))?;
        compute().map(|value| self.write_if_present(value))
    }

    #[inline]
    pub fn write_if_present(self, value: T) {
        if let Some(pointer) = self.0 {
            // SAFETY: the contract makes the pointer valid for writes.
            unsafe { pointer.write(value) };
        }
    }

    /// Checks that there is space for `count` elements, and then writes those of `compute`.
    ///
    /// # Safety
    /// Unless it is null, the pointer must be valid for writes of `capacity` elements.
    pub unsafe fn fill_array<I: IntoIterator<Item = T>>(
        self,
        capacity: usize,
        count: usize,
        compute: impl FnOnce() -> Result<I>,
    ) -> Result<()> {
        if count > capacity {
            return Err(Error::BufferTooSmall { capacity, required: count });
        }
        let pointer = self.0.or((count == 0).then(NonNull::dangling));
        let pointer = pointer.ok_or(Error::NullPointer("out"))?;
        for (index, value) in (0..count).zip(compute()?) {
            // SAFETY: `index` is below `capacity`.
            unsafe { pointer.add(index).write(value) };
        }
        Ok(())
    }
}

/// A `const char *`: null, or a NUL-terminated string that outlives this value.
#[repr(transparent)]
#[derive(Clone, Copy, Zeroable)]
pub struct CText(*const c_char);

impl CText {
    #[inline]
    pub fn read(&self, parameter: &'static str) -> Result<&str> {
        self.read_optional(parameter)?.ok_or(Error::NullPointer(parameter))
    }

    #[inline]
    pub fn read_optional(&self, parameter: &'static str) -> Result<Option<&str>> {
        // SAFETY: the contract makes a non-null pointer a NUL-terminated string.
        let text = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) });
        text.map(|text| decode_utf8(text.to_bytes(), parameter)).transpose()
    }
}

#[inline]
pub fn decode_utf8<'a>(bytes: &'a [u8], parameter: &'static str) -> Result<&'a str> {
    str::from_utf8(bytes)
        .map_err(|error| Error::InvalidUtf8 { parameter, byte_index: error.valid_up_to() })
}

/// A one-byte enum of type `E`, in which C may have stored any value.
#[repr(transparent)]
#[derive(Clone, Copy, Zeroable)]
#[zeroable(bound = "")]
pub struct Unchecked<E>(u8, PhantomData<E>);

impl<E: CheckedBitPattern + NoUninit> Unchecked<E> {
    pub fn new(value: E) -> Self {
        Self(bytemuck::cast(value), PhantomData)
    }

    /// The value, if it is valid and at most `last`.
    #[inline(always)]
    pub fn get_up_to(self, last: E) -> Option<E> {
        bytemuck::checked::try_cast(self.0).ok().filter(|_| self.0 <= bytemuck::cast(last))
    }

    #[inline(always)]
    pub fn read(self, parameter: &'static str) -> Result<E> {
        let expected = "a value of its enum";
        bytemuck::checked::try_cast(self.0).map_err(|_| Error::InvalidValue {
            parameter,
            value: self.0.into(),
            expected,
        })
    }
}

/// Implements `From` for an enum whose variants have the same names as the source's.
macro_rules! convert_enum {
    ($source:ty => $target:ty: $($variant:ident),+) => {
        impl From<$source> for $target {
            #[inline]
            fn from(value: $source) -> Self {
                match value {
                    $(<$source>::$variant => Self::$variant,)+
                }
            }
        }
    };
}
pub(super) use convert_enum;

#[inline(always)]
pub fn require<T>(pointer: Option<T>, parameter: &'static str) -> Result<T> {
    pointer.ok_or(Error::NullPointer(parameter))
}

/// A copy of an optional descriptor, or one that is all zero.
#[inline]
pub fn copy_or_zero<T: Copy + Zeroable>(descriptor: Option<&T>) -> T {
    descriptor.copied().unwrap_or_else(T::zeroed)
}

/// `value`, unless it is all zero bits.
#[inline(always)]
pub fn filter_nonzero<T: NoUninit + Zeroable>(value: T) -> Option<T> {
    (bytemuck::bytes_of(&value) != bytemuck::bytes_of(&T::zeroed())).then_some(value)
}

/// `value`, or `default` if `value` is all zero bits and defaults are not disabled.
#[inline(always)]
pub fn apply_default<T: NoUninit + Zeroable>(value: T, default: T, disable_defaults: bool) -> T {
    filter_nonzero(value).unwrap_or(if disable_defaults { value } else { default })
}

/// Borrows an array. A null `pointer` is valid if `count` is 0.
///
/// # Safety
/// Any other `pointer` must point to `count` elements that stay unchanged for `'a`.
#[inline]
pub unsafe fn read_array<'a, T>(
    pointer: *const T,
    count: usize,
    parameter: &'static str,
) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if pointer.is_null() {
        return Err(Error::NullPointer(parameter));
    }
    check_array_size(count, size_of::<T>())?;
    // SAFETY: the caller guarantees the elements, and their size is at most `isize::MAX`.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// Detects a negative count or stride that was converted to `size_t`.
#[inline]
pub fn check_array_size(count: usize, stride: usize) -> Result<()> {
    match count.saturating_mul(stride) <= isize::MAX.cast_unsigned() {
        true => Ok(()),
        false => Err(Error::InvalidArgument("the size of an array is above PTRDIFF_MAX bytes")),
    }
}

pub fn check_index(index: usize, count: usize, parameter: &'static str) -> Result<usize> {
    (index < count).then_some(index).ok_or(Error::IndexOutOfRange { parameter, index, count })
}

pub fn get_element<'a, T>(items: &'a [T], index: usize, parameter: &'static str) -> Result<&'a T> {
    Ok(&items[check_index(index, items.len(), parameter)?])
}

pub fn read_seconds(value: f64, parameter: &'static str) -> Result<Duration> {
    let expected = "a number of seconds from 0 to 2^64";
    Duration::try_from_secs_f64(value).map_err(|_| Error::InvalidValue {
        parameter,
        value,
        expected,
    })
}

/// Replaces the contents of `buffer`, whose allocation is reused, with the converted `items`.
#[inline]
pub fn convert_into<'a, T, U>(
    buffer: &'a mut Vec<U>,
    items: &[T],
    convert: impl FnMut(&T) -> U,
) -> &'a [U] {
    buffer.clear();
    buffer.extend(items.iter().map(convert));
    buffer
}
