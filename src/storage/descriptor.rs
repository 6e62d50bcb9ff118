//! File descriptors for the busiest files. A read through one takes little more than half the time
//! of a guarded read from a map, and no lock that threads share.

use nix::sys::resource::{Resource, getrlimit};
use std::fs::File;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

/// A file is busy after so many reads.
const BUSY_READS: u32 = 32;

/// How many this process's tables hold.
static HELD: AtomicUsize = AtomicUsize::new(0);

#[derive(Default)]
pub(super) struct Descriptor {
    reads: AtomicU32,
    file: OnceLock<Option<File>>,
}

impl Descriptor {
    /// Counts a read. If the file has been replaced since it was mapped, its checksums will tell.
    #[inline]
    pub fn if_busy(&self, path: &Path, on_opening: impl FnOnce()) -> Option<&File> {
        if self.file.get().is_none() && self.reads.fetch_add(1, Relaxed) < BUSY_READS {
            return None;
        }
        self.file.get_or_init(|| open_if_spare(path).inspect(|_| on_opening())).as_ref()
    }
}

/// Most of the process's limit is left to the rest of the program.
fn open_if_spare(path: &Path) -> Option<File> {
    let limit = getrlimit(Resource::RLIMIT_NOFILE).ok()?.0;
    let most = usize::try_from(limit).unwrap_or(usize::MAX).saturating_sub(64) / 5 * 2;
    let file = path.is_file().then(|| File::open(path).ok())??;
    // Only a hint, so a refusal costs nothing but speed.
    #[cfg(target_os = "linux")]
    {
        use nix::fcntl::{PosixFadviseAdvice::POSIX_FADV_RANDOM, posix_fadvise};
        posix_fadvise(&file, 0, 0, POSIX_FADV_RANDOM).ok();
    }
    let take = |held| (held < most).then_some(held + 1);
    HELD.try_update(Relaxed, Relaxed, take).ok()?;
    Some(file)
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        if let Some(Some(_)) = self.file.get() {
            HELD.fetch_sub(1, Relaxed);
        }
    }
}
