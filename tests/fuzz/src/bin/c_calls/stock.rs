//! What earlier calls gave, for later ones to use.

use std::any::Any;

use crate::call::Call;

/// A type of handle.
pub trait Handle: 'static {
    /// The function that frees one.
    const FREE: unsafe extern "C" fn(*mut Self);
    /// A call that makes one when its arguments are all zeros.
    const MAKE: fn(Call);
}

/// A live handle.
pub struct Owned<T: Handle>(pub *mut T);

impl<T: Handle> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the library gave it, and only this frees it.
        unsafe { T::FREE(self.0) }
    }
}

/// Handles and plain values, oldest first.
#[derive(Default)]
pub struct Stock(Vec<Box<dyn Any>>);

impl Stock {
    pub fn add(&mut self, item: impl Any) {
        self.0.push(Box::new(item));
    }

    /// One of the items of this type; 0 is the newest.
    pub fn pick<T: Any>(&self, age: usize) -> Option<&T> {
        let mut alike = self.0.iter().rev().filter_map(|item| item.downcast_ref());
        alike.nth(age.checked_rem(alike.clone().count())?)
    }

    /// Drops an item, so that what was made from a handle has to outlive it.
    pub fn free(&mut self, index: usize) {
        if let Some(index) = index.checked_rem(self.0.len()) {
            self.0.remove(index);
        }
    }
}
