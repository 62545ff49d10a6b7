//! How the command gets its memory.

/// A command spends much of its short life allocating, on every core at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// On Linux the allocator takes memory 2 MiB at a time. That suits reading every store; a server would only hoard it,
/// and a write would wait for it on each thread that syncs a file.
pub fn take_small_pages() {
    #[cfg(target_os = "linux")]
    #[expect(unsafe_code)]
    // SAFETY: this option takes a flag, and no pointer.
    unsafe {
        libc::prctl(libc::PR_SET_THP_DISABLE, 1usize, 0usize, 0usize, 0usize);
    }
}
