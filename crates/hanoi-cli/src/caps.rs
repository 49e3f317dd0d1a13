//! The caps of `ulimit` on processor time and file size, which would otherwise kill the program.

/// Makes the soft cap on processor time act as a request to stop, and the cap on file size as a
/// full disk.
pub(crate) fn stop_cleanly() {
    extern "C" fn ask_to_stop(_: libc::c_int) {
        // SAFETY: `raise` may be called in a signal handler.
        unsafe { libc::raise(libc::SIGTERM) };
    }
    // SAFETY: the handler has the type that `signal` expects, and does nothing else.
    unsafe {
        libc::signal(libc::SIGXCPU, ask_to_stop as *const () as libc::sighandler_t);
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}
