//! What Ctrl-C and `kill` do.
//!
//! Once a search has begun they stop it, and the command goes on to give its result and to save. Before that they end
//! the program. Either way no half-written file stays behind. A hang-up is left alone, so that `nohup` works.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::Exit;

/// GNU `timeout` signals the program and then its group, so one request can arrive twice.
const ECHO: Duration = Duration::from_secs(1);

pub static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static HAS_SEARCHED: AtomicBool = AtomicBool::new(false);
static LITTER: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// From now on a signal only sets [`STOP`].
pub fn stop_searches() {
    HAS_SEARCHED.store(true, Relaxed);
    listen();
}

/// The files to remove if a signal ends the program. It does not end while this is held.
pub fn litter() -> MutexGuard<'static, Vec<PathBuf>> {
    listen();
    LITTER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where there can be no handler, a signal ends the program at once.
fn listen() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let caught = Arc::new(AtomicUsize::new(0));
        let watched = Arc::clone(&caught);
        if thread::Builder::new().spawn(move || watch(&watched)).is_ok() {
            for signal in [SIGINT, SIGTERM] {
                let _ = flag::register(signal, Arc::clone(&STOP));
                let _ = flag::register_usize(signal, Arc::clone(&caught), signal as usize);
            }
        }
    });
}

/// A handler may do no more than set a number, and only Unix can wait for a signal, so this looks again and again.
fn watch(caught: &AtomicUsize) {
    let mut first = None;
    loop {
        thread::sleep(Duration::from_millis(20));
        let signal @ 1.. = caught.swap(0, Relaxed) as i32 else { continue };
        let has_searched = HAS_SEARCHED.load(Relaxed);
        if has_searched && !insists(signal, first.get_or_insert_with(Instant::now).elapsed()) {
            continue;
        }
        let litter = litter();
        litter.iter().for_each(|path| _ = fs::remove_file(path));
        if !has_searched {
            let _ = low_level::emulate_default_handler(signal);
        }
        process::exit(Exit::Partial as i32);
    }
}

/// Only a person's second Ctrl-C cuts short the last save. A program that will not wait sends SIGKILL.
fn insists(signal: i32, since_first: Duration) -> bool {
    signal == SIGINT && since_first >= ECHO
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_later_ctrl_c_insists() {
        let cases = [(SIGINT, ECHO / 100), (SIGINT, ECHO), (SIGTERM, ECHO / 100), (SIGTERM, ECHO * 100)];
        assert_eq!(cases.map(|(signal, since_first)| insists(signal, since_first)), [false, true, false, false]);
    }
}
