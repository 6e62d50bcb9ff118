//! Identifies the code of a user's game, which a table records.

use std::hash::Hasher;
use std::sync::LazyLock;
use twox_hash::XxHash3_64;

/// The linker's build ID of the executable or shared library that contains this code, or else a
/// hash of the executable file.
static BUILD_HASH: LazyLock<Option<u64>> = LazyLock::new(|| {
    #[cfg(target_pointer_width = "64")]
    if let Some(build_id) = buildid::build_id() {
        return Some(XxHash3_64::oneshot(build_id));
    }
    let executable = std::fs::read(std::env::current_exe().ok()?).ok()?;
    Some(XxHash3_64::oneshot(&executable))
});

/// Hashes `rules_version` if the game pins one, and otherwise this build and the type `G`.
/// Returns 0 if the build cannot be identified.
pub(crate) fn compute_code_hash<G>(rules_version: Option<&str>) -> u64 {
    let mut hasher = XxHash3_64::new();
    if let Some(version) = rules_version {
        hasher.write(version.as_bytes());
    } else if let Some(build_hash) = *BUILD_HASH {
        hasher.write_u64(build_hash);
        hasher.write(std::any::type_name::<G>().as_bytes());
    } else {
        return 0;
    }
    hasher.finish().max(1)
}
