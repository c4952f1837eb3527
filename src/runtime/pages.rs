//! The size of the pages that the system gives a large table.

/// For the spare capacity of `table`.
///
/// With small pages, most reads of a large table also miss the cache of address translations.
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
#[allow(unsafe_code)]
pub(crate) fn ask_for_huge_pages<T>(table: &mut Vec<T>) {
    use std::ffi::{c_int, c_void};

    const HUGE_PAGE: usize = 2 << 20;
    const MADV_HUGEPAGE: c_int = 14;
    unsafe extern "C" {
        fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
    }
    let spare = table.spare_capacity_mut();
    let skipped = spare.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
    let length = size_of_val(spare).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies in the vector's own allocation, and this advice leaves its
        // contents alone. A refusal only costs speed.
        unsafe { madvise(spare.as_mut_ptr().byte_add(skipped).cast(), length, MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64"),
    not(miri)
)))]
pub(crate) fn ask_for_huge_pages<T>(_: &mut Vec<T>) {}
