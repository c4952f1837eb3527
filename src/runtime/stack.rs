//! Where this thread's stack is, which `std` does not tell.

use std::ops::Range;

/// About the address of the caller's frame.
#[inline(never)]
pub(crate) fn address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

/// The addresses of this thread's stack, which grows downwards, if the system says.
pub(crate) fn extent() -> Option<Range<usize>> {
    thread_local!(static EXTENT: Option<Range<usize>> = ask_system());
    // A coroutine runs on a stack that the system knows nothing of.
    EXTENT.with(Clone::clone).filter(|extent| extent.contains(&address()))
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_system() -> Option<Range<usize>> {
    /// Room for a `pthread_attr_t`, which takes at most 64 bytes.
    type Attributes = [u64; 16];
    unsafe extern "C" {
        fn pthread_self() -> usize;
        fn pthread_getattr_np(thread: usize, attributes: *mut Attributes) -> i32;
        fn pthread_attr_getstack(of: *const Attributes, low: *mut usize, bytes: *mut usize) -> i32;
        fn pthread_attr_destroy(attributes: *mut Attributes) -> i32;
    }
    let (mut attributes, mut low, mut bytes) = ([0; 16], 0, 0);
    // SAFETY: the pointers are to live locals, and the attributes are read only once filled.
    unsafe {
        if pthread_getattr_np(pthread_self(), &mut attributes) == 0 {
            pthread_attr_getstack(&attributes, &mut low, &mut bytes);
            pthread_attr_destroy(&mut attributes);
        }
    }
    (bytes > 0).then_some(low..low + bytes)
}

#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
fn ask_system() -> Option<Range<usize>> {
    unsafe extern "C" {
        fn pthread_self() -> usize;
        fn pthread_get_stackaddr_np(thread: usize) -> usize;
        fn pthread_get_stacksize_np(thread: usize) -> usize;
    }
    // SAFETY: both are asked about the calling thread, which is alive.
    let (high, bytes) = unsafe {
        (pthread_get_stackaddr_np(pthread_self()), pthread_get_stacksize_np(pthread_self()))
    };
    Some(high.checked_sub(bytes)?..high)
}

#[cfg(windows)]
#[allow(unsafe_code)]
fn ask_system() -> Option<Range<usize>> {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetCurrentThreadStackLimits(low: *mut usize, high: *mut usize);
    }
    let (mut low, mut high) = (0, 0);
    // SAFETY: it writes through two pointers to live locals.
    unsafe { GetCurrentThreadStackLimits(&mut low, &mut high) };
    Some(low..high)
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
fn ask_system() -> Option<Range<usize>> {
    None
}

#[cfg(all(test, any(target_os = "linux", target_os = "macos", windows)))]
mod tests {
    #[test]
    fn the_extent_is_the_size_that_a_thread_was_given() {
        let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(super::extent);
        let bytes = thread.unwrap().join().unwrap().unwrap().len();
        // The C library may reuse the stack of an ended thread, up to four times as large.
        assert!((1 << 20..=4 << 20).contains(&bytes), "{bytes}");
    }
}
