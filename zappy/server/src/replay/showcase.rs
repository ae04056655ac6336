//! A short captioned scene with every line that a viewer can be sent, played by the real rules.

use zappy_protocol::drone::{Command, Reply};
use zappy_protocol::recording::{Micros, SECOND, Sender, Writer};
use zappy_protocol::rules::{MAX_LEVEL, PLAYERS_TO_WIN, elevation};
use zappy_protocol::{Event, Heading, Id, Place, Resource, Size, Stock};

use crate::{Config, Game, Output, Units};

/// Not square, so that a viewer that swaps x and y shows it.
const SIZE: Size = Size { width: 10, height: 8 };
/// The eye can follow a step at the first, and a ritual takes two seconds at the second.
const SLOW: u32 = 16;
const FAST: u32 = 150;
/// Between a caption and what it tells of.
const READING_TIME: Micros = 1_200_000;
const CORNER: Place = Place { x: 0, y: 0 };
const ALTAR: Place = Place { x: 4, y: 4 };
const SCRIPTED: &str = "the scene is always the same";

/// The scene as a recording.
pub fn showcase() -> Vec<u8> {
    let (mut scene, [red, blue]) = Scene::open();
    let newborn = scene.birth();
    scene.crossings(red);
    scene.push_over_the_edge(blue, red);
    scene.death(newborn);
    scene.walks(red, blue);
    scene.items(red);
    scene.rituals(red, blue);
    scene.eggs(red);
    scene.answers();
    scene.victory(red);
    scene.tape.writer.into_inner()
}

/// Records a game whose frequency changes.
struct Tape {
    writer: Writer<Vec<u8>>,
    frequency: u32,
    /// The time, and the game's time, when the frequency last changed.
    epoch: (Micros, Units),
    is_rolling: bool,
}

impl Tape {
    fn time(&self, now: Units) -> Micros {
        self.epoch.0 + (now - self.epoch.1) * SECOND / Micros::from(self.frequency)
    }
}

impl Output for Tape {
    fn reply(&mut self, _: Id, _: Reply) {}

    fn is_watched(&self) -> bool {
        self.is_rolling
    }

    fn event(&mut self, now: Units, event: &Event) {
        let (time, line) = (self.time(now), event.to_string());
        self.writer.write(time, Sender::Server, line.as_bytes()).expect("a vector takes any bytes");
    }
}

struct Scene {
    game: Game,
    tape: Tape,
}

impl Scene {
    /// With a red and a blue player in the corner, and a blue egg.
    fn open() -> (Self, [Id; 2]) {
        let mut game = Game::new(Config::new(SIZE, &["red", "blue"], 2, 1)).expect(SCRIPTED);
        let writer = Writer::new(Vec::new()).expect("a vector takes any bytes");
        let mut tape = Tape { writer, frequency: SLOW, epoch: (0, 0), is_rolling: false };
        let [red, blue, spare] =
            ["red", "blue", "red"].map(|team| game.join(team, &mut tape).expect(SCRIPTED));
        // Red's eggs are then all its own, and hatch where it lays them.
        game.leave(spare, &mut tape);
        for (player, heading) in [(red, Heading::North), (blue, Heading::West)] {
            game.teleport(player, CORNER, heading, &mut tape).expect(SCRIPTED);
            game.set_inventory(player, Stock([30, 0, 0, 0, 0, 0, 0]), &mut tape).expect(SCRIPTED);
        }
        tape.is_rolling = true;
        tape.event(0, &Event::Welcome);
        game.introduce(SLOW, |event| tape.event(0, &event));
        let mut scene = Self { game, tape };
        scene.caption("The map is 10 wide and 8 high. Red #0 and blue #1 stand on tile 0 0");
        (scene, [red, blue])
    }

    fn tell(&mut self, event: Event) {
        self.tape.event(self.game.now(), &event);
    }

    fn wait(&mut self, units: Units) {
        self.game.advance_to(self.game.now() + units, &mut self.tape);
    }

    /// Lets the last thing be seen, and leaves time to read about the next.
    fn caption(&mut self, text: &str) {
        self.set_frequency(SLOW);
        let units = READING_TIME * Units::from(SLOW) / SECOND;
        self.wait(units / 2);
        self.tell(Event::Message(text.into()));
        self.wait(units);
    }

    fn set_frequency(&mut self, frequency: u32) {
        if frequency != self.tape.frequency {
            let now = self.game.now();
            self.tape.epoch = (self.tape.time(now), now);
            self.tape.frequency = frequency;
            self.tell(Event::Frequency(frequency));
        }
    }

    fn begin(&mut self, player: Id, command: Command) {
        self.game.submit(player, command, &mut self.tape);
    }

    fn finish(&mut self, player: Id) {
        while self.game.player(player).is_some_and(|player| player.pending() > 0)
            && self.game.step(&mut self.tape)
        {}
    }

    fn act(&mut self, player: Id, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.begin(player, command);
            self.finish(player);
        }
    }

    fn put(&mut self, place: Place, stock: Stock) {
        self.game.set_tile(place, stock, &mut self.tape).expect(SCRIPTED);
    }

    fn put_stones_for(&mut self, level: u8, place: Place) {
        self.put(place, elevation(level).expect(SCRIPTED).stones);
    }

    fn hatch(&mut self, team: &str) -> Id {
        self.game.join(team, &mut self.tape).expect(SCRIPTED)
    }

    fn birth(&mut self) -> Id {
        self.caption("Blue #3 hatches from a starting egg (pnw, pin, ebo)");
        self.hatch("blue")
    }

    fn crossings(&mut self, red: Id) {
        self.caption("Red faces north, and crosses the north edge to 0 7 (ppo)");
        self.act(red, [Command::Forward]);
        for way in ["west edge to 9 7", "south edge to 9 0", "east edge to 0 0"] {
            self.caption(&format!("Red turns left, and crosses the {way}"));
            self.act(red, [Command::Left, Command::Forward]);
        }
    }

    fn push_over_the_edge(&mut self, blue: Id, red: Id) {
        self.caption("Blue pushes red over the west edge. Red still faces east (ppo, pex)");
        self.act(blue, [Command::Eject]);
        self.caption("Red complains (pbc), and walks back");
        self.act(red, [Command::Broadcast("hey, no pushing".into()), Command::Forward]);
    }

    fn death(&mut self, player: Id) {
        self.caption("Blue #3 has no food left, and starves (pin, pdi)");
        self.game.set_inventory(player, Stock::default(), &mut self.tape).expect(SCRIPTED);
        self.set_frequency(FAST);
        while self.game.player(player).is_some() {
            self.wait(1);
        }
    }

    /// Red goes to the altar, and blue to the tile south of it.
    fn walks(&mut self, red: Id, blue: Id) {
        use Command::{Forward, Left, Right};
        self.caption("Both walk to the middle at twice the frequency (sgt)");
        self.set_frequency(2 * SLOW);
        let steps = |count| vec![Forward; count];
        for command in [steps(4), vec![Right], steps(4)].concat() {
            self.begin(red, command);
        }
        self.act(blue, [vec![Left], steps(5), vec![Left], steps(4)].concat());
    }

    fn items(&mut self, red: Id) {
        self.caption("Red takes one of each of the seven resources (pgt, pin, bct)");
        self.put(ALTAR, Stock([1; _]));
        self.act(red, Resource::ALL.map(Command::Take));
        self.caption("Red drops them again (pdr, pin, bct)");
        self.act(red, Resource::ALL.map(Command::Set));
    }

    fn rituals(&mut self, red: Id, blue: Id) {
        self.caption("Red's ritual succeeds, and it reaches level 2 (pic, plv, pie)");
        self.set_frequency(FAST);
        self.act(red, [Command::Incantation]);
        self.caption("Red pushes blue out of its ritual, which fails (pic, pex, pie)");
        self.put_stones_for(1, SIZE.offset(ALTAR, Heading::South.step()));
        self.begin(blue, Command::Incantation);
        self.act(red, [Command::Forward, Command::Eject]);
        self.wait(10);
        self.set_frequency(FAST);
        self.finish(blue);
    }

    fn eggs(&mut self, red: Id) {
        self.caption("Red lays an egg (pfk, enw)");
        self.act(red, [Command::Fork]);
        self.caption("A push breaks the egg (edi, pex)");
        self.act(red, [Command::Eject]);
    }

    fn answers(&mut self) {
        self.caption("Three answers come unasked, and change nothing (sst, suc, sbp)");
        for answer in [Event::FrequencySet(SLOW), Event::UnknownRequest, Event::BadParameter] {
            self.tell(answer);
        }
    }

    fn victory(&mut self, red: Id) {
        self.caption("Five more reds hatch on one tile, and all six are raised to level 7 (plv)");
        self.set_frequency(FAST);
        let mut team = vec![red];
        for _ in 1..PLAYERS_TO_WIN {
            self.act(red, [Command::Fork]);
            team.push(self.hatch("red"));
        }
        for level in 3..MAX_LEVEL {
            self.wait(FAST as Units / 3);
            for player in &team {
                self.game.set_level(*player, level, &mut self.tape).expect(SCRIPTED);
            }
        }
        self.caption("The six reach level 8, and red wins (pic, plv, pie, seg)");
        self.put_stones_for(MAX_LEVEL - 1, self.game.player(red).expect(SCRIPTED).place);
        self.set_frequency(FAST);
        self.act(red, [Command::Incantation]);
    }
}
