use karakale_content::{Files, MAX_UNPACKED, Pack, PackError, content_hash, load, load_unpacked};
use miniz_oxide::deflate::compress_to_vec;

#[test]
fn pictures_count_by_name_and_text_by_its_bytes() {
    let changed = |path: &str| {
        let mut files = Files::builtin();
        files.insert(path, "other");
        content_hash(&files) != content_hash(&Files::builtin())
    };
    assert!(!changed("textures/brick.png") && !changed("readme.md"));
    assert!(changed("textures/new.png") && changed("masks/guard.json") && changed("config.json"));
}

#[test]
fn a_damaged_or_swollen_pack_is_refused() {
    let pack = Pack::new(&Files::builtin()).unwrap();
    let refusal = |bytes: &[u8], hash| Pack::unpack(bytes, hash).err();
    assert_eq!(refusal(pack.bytes(), pack.hash()), None);
    assert_eq!(refusal(pack.bytes(), pack.hash() + 1), Some(PackError::Damaged));
    assert_eq!(refusal(&pack.bytes()[..1000], pack.hash()), Some(PackError::Damaged));
    let bomb = compress_to_vec(&vec![0; MAX_UNPACKED + 1], 1);
    assert_eq!(refusal(&bomb, 0), Some(PackError::TooLarge));
    let countless = compress_to_vec(b"\xff\xff\xff\x7f", 1);
    assert_eq!(refusal(&countless, 0), Some(PackError::TooLarge));
    let escape = compress_to_vec(b"\x01\x05\x1b.txt\x00", 1);
    assert_eq!(refusal(&escape, 0), Some(PackError::BadPath));
}

#[test]
fn a_pack_cannot_smuggle_in_a_picture() {
    for path in ["textures/brick.png", "run.sh"] {
        let mut files = Files::default();
        files.insert(path, "bytes");
        let plain = postcard::to_stdvec([(path, Some(b"bytes".as_slice()))].as_slice()).unwrap();
        let opened = Pack::unpack(&compress_to_vec(&plain, 1), content_hash(&files));
        assert_eq!(opened.err(), Some(PackError::Damaged), "{path}");
    }
}

#[test]
fn carried_content_is_held_to_what_the_game_needs_and_not_to_an_authors_checks() {
    let walled_off = crate::files("", "#####\n#@#.X\n#####");
    assert!(load(&walled_off).unwrap_err().to_string().contains("the exit is out of reach"));
    assert!(load_unpacked(&walled_off).unwrap().levels.find("test").is_some());
    let open = crate::files("", "#####\n#@...\n#####");
    assert!(load_unpacked(&open).unwrap_err().contains("border is open"));
}

#[test]
fn the_first_releases_content_is_still_read() {
    assert_eq!(load_unpacked(&crate::frozen::frozen_files()).unwrap().levels.len(), 20);
}
