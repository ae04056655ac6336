//! A player whose content differs gets the server's.

use karakale_client::{Failure, Identity, Status};
use karakale_content::Files;
use karakale_net::{Pack, content_hash};
use karakale_room::{GameServer, RoomConfig, Served};
use karakale_sim::World;

use crate::line::Weather;
use crate::rig::{KEEP, Rig, SECOND, files_with, serve};

fn knock_unmodded(rig: &mut Rig, weather: Weather) -> usize {
    let mut files = Files::builtin();
    files.insert("textures/brick.png", b"this player's own".as_slice());
    let world = World::new(serve(&Files::builtin()).content);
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
