//! A replaced file keeps its access rights, and never gains any.

use crate::printed;
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;
use tempfile::tempdir;

const EXPORT: &str = "export dodgem-3 --format csv -o file";
const ACCESS_ACL: &str = "system.posix_acl_access";
const UNPRIVILEGED_ID: u32 = 54321;

/// Encodes `user::rw- user:ID:rw- group::--- mask::rw- other::---` as Linux stores it.
fn encode_acl() -> Vec<u8> {
    let mut bytes = 2u32.to_le_bytes().to_vec();
    let entries: [(u16, u16, u32); 5] =
        [(1, 6, !0), (2, 6, UNPRIVILEGED_ID), (4, 0, !0), (16, 6, !0), (32, 0, !0)];
    for (tag, permissions, id) in entries {
        bytes.extend(tag.to_le_bytes());
        bytes.extend(permissions.to_le_bytes());
        bytes.extend(id.to_le_bytes());
    }
    bytes
}

#[test]
#[ignore = "it needs a file system with ACLs"]
fn a_replaced_file_keeps_its_acl_and_inherits_none() {
    let directory = tempdir().unwrap();
    let file = directory.path().join("file");
    fs::write(&file, "old").unwrap();
    xattr::set(&file, ACCESS_ACL, &encode_acl()).unwrap();
    printed(directory.path(), EXPORT);
    assert_eq!(xattr::get(&file, ACCESS_ACL).unwrap(), Some(encode_acl()));

    xattr::remove(&file, ACCESS_ACL).unwrap();
    xattr::set(&directory, "system.posix_acl_default", &encode_acl()).unwrap();
    printed(directory.path(), EXPORT);
    assert_eq!(xattr::get(&file, ACCESS_ACL).unwrap(), None);
}

#[test]
#[ignore = "it needs to run as root"]
fn a_group_that_cannot_be_kept_passes_its_rights_to_no_other() {
    if !fs::metadata("/proc/self").is_ok_and(|process| process.uid() == 0) {
        return eprintln!("skipped: only root can give a file to a group that its owner is not in");
    }
    let directory = tempdir().unwrap();
    let program = directory.path().join("backsolve");
    let file = directory.path().join("file");
    // The other user may not be able to reach the build directory.
    let copied = Command::new("cp").arg(env!("CARGO_BIN_EXE_backsolve")).arg(&program).status();
    assert!(copied.unwrap().success());
    chown(&directory, Some(UNPRIVILEGED_ID), None).unwrap();
    for (mode, expected) in [(0o660, 0o600), (0o664, 0o604), (0o604, 0o600)] {
        fs::write(&file, "old").unwrap();
        chown(&file, Some(UNPRIVILEGED_ID), Some(0)).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(mode)).unwrap();
        let mut export = Command::new(&program);
        export.args(EXPORT.split(' ')).current_dir(&directory).env_remove("BACKSOLVE_TABLES");
        assert!(
            export.uid(UNPRIVILEGED_ID).gid(UNPRIVILEGED_ID).output().unwrap().status.success()
        );
        assert_eq!(file.metadata().unwrap().mode() & 0o777, expected);
    }
}
