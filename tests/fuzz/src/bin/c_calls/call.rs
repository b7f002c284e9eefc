//! One call: the memory that it is lent, and the checks after it.
//!
//! Each loan is an allocation of exactly the promised size, so that the sanitizer sees any access outside it.

use std::{any::Any, mem::MaybeUninit, ptr, slice};

use royalur::error::{UrStatus, ur_error_message};

use crate::stock::{Handle, Owned, Stock};

/// The byte that asks for NULL in place of a pointer.
const NULL: u8 = 0xff;
const UNWRITTEN: u8 = 0xa5;

/// A number, or a struct of numbers: any bytes are one.
pub trait Plain: Copy + Default + 'static {}

impl<T: Copy + Default + 'static> Plain for T {}

/// Runs after the call, to check an output or keep it for later calls.
type AfterCall = Box<dyn FnOnce(UrStatus, &mut Stock)>;

pub struct Call<'a> {
    pub stock: &'a mut Stock,
    pub input: &'a [u8],
    /// The length of every array of a batch.
    pub count: usize,
    /// The length of the latest buffer or bytes.
    pub length: usize,
    loans: Vec<Box<dyn Any>>,
    afterwards: Vec<AfterCall>,
}

impl<'a> Call<'a> {
    pub fn new(stock: &'a mut Stock, input: &'a [u8]) -> Self {
        let mut call = Self { stock, input, count: 0, length: 0, loans: Vec::new(), afterwards: Vec::new() };
        call.count = call.one_of(&[1, 0, 2, 3, 17]);
        call
    }

    pub fn finish(self, name: &str, status: UrStatus) {
        assert_ne!(status, UrStatus::UrInternal, "{name}");
        if status != UrStatus::UrOk && !name.starts_with("ur_error") {
            let mut length = 0;
            // SAFETY: a NULL buffer asks for the length alone.
            unsafe { ur_error_message(ptr::null_mut(), 0, &mut length) };
            assert!(length > 0, "{name} failed without a message");
        }
        self.afterwards.into_iter().for_each(|after_call| after_call(status, self.stock));
    }

    pub fn byte(&mut self) -> u8 {
        self.input.split_off_first().copied().unwrap_or(0)
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.byte()) % choices.len()]
    }

    pub fn lend<T: 'static>(&mut self, items: impl Into<Vec<T>>) -> *mut T {
        let mut items = items.into();
        items.shrink_to_fit();
        let start = items.as_mut_ptr();
        self.loans.push(Box::new(items));
        start
    }

    pub fn or_null<T>(&mut self, pointer: *mut T) -> *mut T {
        if self.byte() == NULL { ptr::null_mut() } else { pointer }
    }

    /// A value that an earlier call gave, or else `usual`, with up to three bytes changed.
    pub fn value_or<T: Plain>(&mut self, usual: T) -> T {
        let choice = usize::from(self.byte());
        let mut value = self.stock.pick(choice % 64).copied().unwrap_or(usual);
        for _ in 0..choice / 64 {
            let at = usize::from(self.byte()) % size_of::<T>();
            // SAFETY: the byte is inside the value, and the C API's values are all plain.
            unsafe { (&raw mut value).cast::<u8>().add(at).write(self.byte()) };
        }
        value
    }

    /// A live handle, made now if there is none.
    pub fn handle<T: Handle>(&mut self) -> *mut T {
        let age = self.byte();
        if age == NULL {
            return ptr::null_mut();
        }
        if self.stock.pick::<Owned<T>>(0).is_none() {
            T::MAKE(Call::new(self.stock, &[]));
        }
        self.stock.pick::<Owned<T>>(age.into()).map_or(ptr::null_mut(), |owned| owned.0)
    }

    /// Room for a new handle.
    pub fn made<T: Handle>(&mut self) -> *mut *mut T {
        let slot = self.lend([ptr::null_mut::<T>()]);
        self.afterwards.push(Box::new(move |status, stock| {
            // SAFETY: `finish` runs this before it drops the loans.
            let handle = unsafe { *slot };
            if !handle.is_null() {
                assert_eq!(status, UrStatus::UrOk, "a failed call made a handle");
                stock.add(Owned(handle));
            }
        }));
        self.or_null(slot)
    }

    /// Room for one output, which a failure must leave alone.
    pub fn out<T: Plain>(&mut self) -> *mut T {
        let slot = self.lend([MaybeUninit::<T>::uninit()]).cast::<T>();
        // SAFETY: the loan has room for one.
        unsafe { slot.write_bytes(UNWRITTEN, 1) };
        // SAFETY: `finish` runs this before it drops the loans, and the slot has been filled.
        self.afterwards.push(Box::new(move |status, stock| unsafe {
            if status == UrStatus::UrOk {
                stock.add(*slot);
            } else {
                let bytes = slice::from_raw_parts(slot.cast::<u8>(), size_of::<T>());
                assert!(bytes.iter().all(|byte| *byte == UNWRITTEN), "a failed call wrote an output");
            }
        }));
        self.or_null(slot)
    }

    /// Room for so many outputs. The first few structs and positions are kept.
    pub fn room<T: Plain>(&mut self, length: usize) -> *mut T {
        let start = self.lend(vec![T::default(); length]);
        self.afterwards.push(Box::new(move |status, stock| {
            if status == UrStatus::UrOk && size_of::<T>() > 1 {
                // SAFETY: `finish` runs this before it drops the loans.
                unsafe { slice::from_raw_parts(start, length.min(3)) }.iter().rev().for_each(|item| stock.add(*item));
            }
        }));
        self.or_null(start)
    }
}
