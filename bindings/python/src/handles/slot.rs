//! Attributes that the extension keeps up to date, which Python reads far faster than it calls a getter.

use pyo3::{exceptions::PyTypeError, ffi, prelude::*};

/// One of the `__slots__` of a class.
pub struct Slot {
    descriptor: Py<PyAny>,
    set: ffi::descrsetfunc,
}

impl Slot {
    pub fn of(class: &Bound<'_, PyAny>, name: &str) -> PyResult<Self> {
        let descriptor = class.getattr(name)?;
        // SAFETY: the type is live, and what it has for this number is null or a function of that signature.
        let set: Option<ffi::descrsetfunc> =
            unsafe { std::mem::transmute(ffi::PyType_GetSlot(descriptor.get_type_ptr(), ffi::Py_tp_descr_set)) };
        let set = set.ok_or_else(|| PyTypeError::new_err(format!("{name} is not a slot")))?;
        Ok(Self { descriptor: descriptor.unbind(), set })
    }

    /// Stores a value, whatever the object's `__setattr__` would say.
    #[inline]
    pub fn set(&self, object: &Bound<'_, PyAny>, value: &Bound<'_, PyAny>) -> PyResult<()> {
        // SAFETY: all three are live, the function is the descriptor's own, and it checks the object's class.
        let status = unsafe { (self.set)(self.descriptor.as_ptr(), object.as_ptr(), value.as_ptr()) };
        if status == 0 { Ok(()) } else { Err(PyErr::fetch(object.py())) }
    }
}
