//! What a save does to the file that it replaces, and to its folder.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use plywise::Error;
use plywise::games::twenty48::Network;
use plywise::learn::{Learned, NTuple};
use tempfile::tempdir;

use crate::child::{self, Overflow, names_in};
use crate::games::Corridor;

fn untrained() -> Learned<NTuple<Corridor>> {
    Learned::for_points(Corridor::table()).unwrap()
}

#[test]
fn the_mode_is_kept() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("weights");
    for mode in [0o600, 0o666, 0o750] {
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, Permissions::from_mode(mode)).unwrap();
        untrained().save(&path).unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn links_are_followed_whether_or_not_their_file_exists() {
    let folder = tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::create_dir(at("store")).unwrap();
    symlink("store/newest", at("link")).unwrap();
    symlink("weights", at("store/newest")).unwrap();
    for _ in 0..2 {
        untrained().save(at("link")).unwrap();
        assert!(at("link").is_symlink() && at("store/newest").is_symlink());
        assert!(Learned::load(Corridor::table(), at("store/weights")).is_ok());
    }

    symlink("circle", at("circle")).unwrap();
    assert!(matches!(untrained().save(at("circle")), Err(Error::Io { .. })));
    assert!(at("circle").is_symlink());
}

#[test]
fn a_save_that_runs_out_of_room_leaves_the_earlier_one_and_no_draft() {
    if let Some(path) = child::path() {
        let large = Learned::for_points(Network::Small.model()).unwrap();
        return assert!(matches!(large.save(path), Err(Error::Io { .. })));
    }
    let folder = tempdir().unwrap();
    let path = folder.path().join("weights");
    untrained().save(&path).unwrap();
    let before = fs::read(&path).unwrap();
    for overflow in [Overflow::Fails, Overflow::Kills] {
        child::run_out_of_room(&path, 1, overflow);
        assert_eq!(fs::read(&path).unwrap(), before);
        // Only Linux has drafts without a name, which go with their process.
        if overflow == Overflow::Fails || cfg!(target_os = "linux") {
            assert_eq!(names_in(&folder), ["weights"]);
        }
    }
}
