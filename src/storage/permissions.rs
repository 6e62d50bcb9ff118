//! Gives a file that replaces another the same access rights, or narrower ones.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Opens `path`, which will later be renamed to `target`. If `target` exists, the file gets its
/// owner, group, mode and ACL. Otherwise they come from the umask and the directory.
pub(crate) fn open_replacement(
    options: &mut OpenOptions,
    path: &Path,
    target: &Path,
) -> io::Result<File> {
    #[cfg(unix)]
    if let Some(metadata) = target.metadata().ok().filter(|metadata| metadata.is_file()) {
        let file = std::os::unix::fs::OpenOptionsExt::mode(options, 0o600).open(path)?;
        copy_access_rights(target, &metadata, &file);
        return Ok(file);
    }
    #[cfg(not(unix))]
    let _ = target;
    options.open(path)
}

/// A step fails if this user may not assign the group or the owner, or if the file system has no
/// such attributes. The file then keeps narrower rights.
#[cfg(unix)]
fn copy_access_rights(source: &Path, metadata: &std::fs::Metadata, file: &File) {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let has_same_group = fchown(file, None, Some(metadata.gid())).is_ok();
    let mode = match copy_acl(source, file, has_same_group) {
        Err(_) => metadata.mode() & 0o700,
        Ok(()) if has_same_group => metadata.mode() & 0o777,
        Ok(()) => restrict_to_other_group(metadata.mode()),
    };
    file.set_permissions(PermissionsExt::from_mode(mode)).ok();
    fchown(file, Some(metadata.uid()), None).ok();
}

/// Returns the mode for a file of another group. That group gets no rights, and the original
/// group's members, who now count as others, gain none.
#[cfg(unix)]
fn restrict_to_other_group(mode: u32) -> u32 {
    let group_bits = mode >> 3 & 0o7;
    mode & 0o700 | mode & group_bits
}

/// Replaces the ACL that `file` inherited from its directory with that of `source`, if it has one.
#[cfg(target_os = "linux")]
fn copy_acl(source: &Path, file: &File, has_same_group: bool) -> io::Result<()> {
    use xattr::FileExt;

    const ACL_ATTRIBUTE: &str = "system.posix_acl_access";
    match xattr::get_deref(source, ACL_ATTRIBUTE) {
        Err(cause) if cause.kind() == io::ErrorKind::Unsupported => Ok(()),
        Err(cause) => Err(cause),
        Ok(Some(acl)) if has_same_group => file.set_xattr(ACL_ATTRIBUTE, &acl),
        // The ACL's entry for the owning group would apply to another group.
        Ok(Some(_)) => Err(io::ErrorKind::PermissionDenied.into()),
        Ok(None) if file.get_xattr(ACL_ATTRIBUTE)?.is_some() => file.remove_xattr(ACL_ATTRIBUTE),
        Ok(None) => Ok(()),
    }
}

/// Only on Linux do the mode's group bits stand for an ACL's mask.
#[cfg(all(unix, not(target_os = "linux")))]
fn copy_acl(_source: &Path, _file: &File, _has_same_group: bool) -> io::Result<()> {
    Ok(())
}
