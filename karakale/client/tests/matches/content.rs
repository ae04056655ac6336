//! A player whose content differs gets the server's.

use karakale_client::{Failure, Identity, Status};
use karakale_net::{Pack, Reason, content_hash};
use karakale_room::{GameServer, RoomConfig, Served};
use karakale_sim::World;
use tilecast_core::Random;

use crate::frozen::frozen_files;
use crate::line::Weather;
use crate::rig::{KEEP, Rig, SECOND, files_with, serve};

fn knock_unmodded(rig: &mut Rig, weather: Weather) -> usize {
    let mut files = frozen_files();
    files.insert("textures/brick.png", b"this player's own".as_slice());
    let world = World::new(serve(&frozen_files()).content);
    rig.knock_with(Identity::default(), weather, files, world)
}

#[test]
fn a_modded_server_just_works() {
    let mut files = files_with(KEEP);
    files.insert("config.json", r#"{"player": {"speed": 6}}"#);
    files.insert("masks/extra.json", files.get("masks/guard.json").unwrap().to_vec());
    files.insert_name("textures/aaa_marble.png");
    for loss in [0.0, 0.25] {
        let mut rig = Rig::of(files.clone(), |_| {});
        let me = knock_unmodded(&mut rig, Weather { ping_ms: 150, jitter_ms: 40, loss });
        rig.wait_for(|rig| matches!(rig[me].client.status(), Status::Downloading { got: 1.., .. }));
        assert_eq!(rig.server.summary(rig.now).arriving, 1);
        rig.wait_for(|rig| *rig[me].client.status() == Status::Playing);

        let (content, got) = (rig[me].world.content(), &rig[me].files);
        assert_eq!(content.config.player.speed, 6.0);
        assert_eq!(format!("{:?}", content.art), format!("{:?}", rig.served.content.art));
        assert_eq!(content_hash(got), content_hash(&files));
        assert_eq!(got.get("textures/brick.png"), Some(b"this player's own".as_slice()));
        (rig[me].command.forward, rig[me].command.strafe) = (127, 60);
        rig.run(2 * SECOND);
        assert!(rig[me].me().walked > 1.0);
        assert!(loss > 0.0 || rig[me].client.stats().corrections == 0);
    }
}

#[test]
fn a_download_goes_on_for_as_long_as_it_moves_and_resumes_after_a_stall() {
    let mut files = files_with(KEEP);
    // Text that deflate cannot shrink much.
    let mut random = Random::new(1);
    let noise: String = (0..40_000).map(|_| format!("{:x}", random.next_u64())).collect();
    files.insert("config.json", format!("{{}} // {noise}"));
    let mut rig = Rig::of(files, |_| {});
    let me = knock_unmodded(&mut rig, Weather::ping(200));
    let got = |rig: &Rig| match rig[me].client.status() {
        Status::Downloading { got, .. } => *got,
        _ => 0,
    };
    for _ in 0..6 {
        let before = got(&rig);
        rig.wait_for(|rig| got(rig) > before);
        rig.stall(me, 25 * SECOND);
        rig.run(25 * SECOND);
    }
    assert_eq!(rig[me].closed, None);

    rig.stall(me, 31 * SECOND);
    rig.run(31 * SECOND);
    assert_eq!(rig[me].closed, Some(Reason::TooSlow));
    let before = got(&rig);
    rig.connect(me);
    rig.wait_for(|rig| got(rig) > 0);
    assert!(before > 0 && got(&rig) >= before, "{before}, then {}", got(&rig));
    rig.wait_for(|rig| *rig[me].client.status() == Status::Playing);
}

#[test]
fn content_with_errors_is_refused_with_the_first() {
    let mut rig = Rig::of(files_with(KEEP), |_| {});
    let pack = Pack::new(&files_with("####\n#@?#\n####")).unwrap().into();
    let served = Served { pack, ..rig.served.clone() };
    rig.server = GameServer::new(&served, RoomConfig::default()).unwrap();
    let me = knock_unmodded(&mut rig, Weather::ping(20));
    rig.run(2 * SECOND);
    let status = rig[me].client.status();
    assert!(
        matches!(status, Status::Ended(Failure::Content(text)) if text.contains("maps/test.txt")),
        "{status:?}"
    );
}
