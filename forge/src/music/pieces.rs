//! The compositions. All are on D, as the tuned sound effects are.

use super::instruments::{
    anvil, bell, choir, drone, drum, kanun, kemence, mey, ney, oud, rim, saz, strings, wind,
};
use super::score::{Metre, Note};
use super::stage::{Stage, seat};

/// A name, and how to make the left and the right.
pub type Piece = (&'static str, fn() -> [Vec<f32>; 2]);

pub const PIECES: [Piece; 4] =
    [("menu", menu), ("ramparts", ramparts), ("mines", mines), ("keep", keep)];

/// The lowest note of each chord, an octave down.
fn roots(metre: Metre, chords: &[&str]) -> Vec<Note> {
    let lowest: Vec<_> = chords.iter().filter_map(|chord| chord.split(' ').next()).collect();
    let lower = |note: Note| Note { hertz: note.hertz / 2.0, ..note };
    metre.held(0, &lowest).into_iter().map(lower).collect()
}

/// The castle from afar: a slow air in the mode Hicaz. The flute asks, asks again, climbs to the
/// upper octave with a fiddle under it, and comes home.
fn menu() -> [Vec<f32>; 2] {
    const D: &str = "D3 A3 D4 F#4";
    const EB: &str = "Eb3 Bb3 Eb4 G4";
    const GM: &str = "G3 Bb3 D4 G4";
    const CM: &str = "C3 G3 C4 Eb4";
    let chords = [D, D, CM, D, D, GM, EB, D, GM, GM, CM, EB, D, GM, CM, D];
    let air =
        "-:2 A4:4* G4 F#4 | G4 A4:5 -:2 | C5:2 Bb4 A4 G4:3* F#4:.5 Eb4:.5 | F#4 Eb4 D4:4 -:2 |
        - D4 A4:4* G4 A4 | Bb4:3 C5 D5:2* C5 Bb4 | A4 G4:3 Bb4 A4 G4 F#4 | G4 A4:5 -:2 |
        D5:4* C5 D5 Eb5:2 | D5:3 C5 Bb4:2 -:2 | C5 D5 Eb5:2 G5:2* F#5 Eb5 | D5 C5 Bb4:4 -:2 |
        -:2 A4:4* G4 F#4 | G4:2 Bb4:2 A4 G4:3 | Eb4:2 G4 F#4 Eb4:3* C4 | D4:6 -:2";
    let under = "Bb3:6 C4:2 | D4:4 G4:3* F#4 | G4:4 Eb4:4 | G4:6* Eb4:2 | D4:6 -:2";
    let answer = |bar| [(bar, "-:5 A4 Bb4:.5 A4:.5 F#4"), (bar + 4, "-:5 D5 Eb5:.5 D5:.5 C5")];

    let metre = Metre { eighths: 8, seconds: 0.48 };
    let mut stage = Stage::new(metre.time(chords.len()));
    stage.play(ney, seat(0.0, 0.1, 0.6), &[metre.tune(0, air)]);
    stage.play(kemence, seat(-7.0, -0.5, 0.7), &[metre.tune(8, under)]);
    stage.play(saz, seat(-6.0, 0.55, 0.6), &answer(3).map(|(bar, tune)| metre.tune(bar, tune)));
    let zither = [
        metre.broken(0, &chords[..4], "0.1.2...|0.1.3.2."),
        metre.broken(4, &chords[4..12], "0123.21.|012.3.21"),
        metre.broken(12, &chords[12..], "0.1.3.2.|0.1.2..."),
    ];
    stage.play(kanun, seat(-4.0, -0.4, 0.5), &zither);
    stage.play(strings, seat(-9.0, 0.3, 0.8), &[metre.held(4, &chords[4..])]);
    stage.play(drone, seat(-15.0, 0.0, 0.1), &[roots(metre, &chords)]);
    stage.play(drum, seat(-7.0, 0.0, 0.4), &[metre.beat(4, 10, "D2", "9....5..|9..4.6..")]);
    stage.play(rim, seat(-19.0, 0.35, 0.6), &[metre.beat(8, 4, "A4", "..7...53|..7.3.95")]);
    stage.play(bell, seat(-9.0, -0.2, 1.0), &[metre.beat(0, 1, "D4", "9.......")]);
    let gusts = [0, 14].map(|bar| metre.held(bar, &["A5"; 3]));
    stage.play(wind, seat(-17.0, 0.6, 0.8), &gusts);
    stage.finish(3.4)
}

/// The outer works: a marching song in Hüseyni, in the limping nine of 2+2+2+3. The lute has the
/// verse, the flute the refrain, and then they play together.
fn ramparts() -> [Vec<f32>; 2] {
    const DM: &str = "D3 A3 D4 F4";
    const C: &str = "C3 G3 C4 G4";
    const F: &str = "F3 A3 C4 F4";
    const G: &str = "G2 D3 G3 D4";
    const AM: &str = "A2 A3 C4 A4";
    let (verse_chords, refrain_chords) = ([DM, DM, C, DM, F, G, C, DM], [F, F, G, AM, F, C, C, DM]);
    let chords = [&[DM; 2][..], &verse_chords, &refrain_chords, &verse_chords].concat();
    let verse = "D4:2 A4:2 A4 G4 A4:3* | Bd4 A4 G4:2 F4 G4 A4:3 | G4:2 G4 A4 F4 Ed4 G4:3* |
        F4 Ed4 D4:2 C4:2 D4:3 | F4:2 A4:2 C5:2 C5 Bd4 A4 | G4:2 Bd4 A4 G4 F4 G4:3* |
        G4 A4 F4 G4 Ed4 F4 Ed4:2 C4 | D4:4* -:5";
    let refrain = "C5:4 D5:2 C5:3* | A4:6 -:3 | D5:4 F5 Ed5 D5:3* | C5 Bd4 A4:4 -:3 |
        A4:2 C5:2 D5:2 F5:3* | Ed5:2 D5:2 C5:2 G4:3 | A4:2 G4:2 F4:2 Ed4:3* | D4:6 -:3";
    let descant = "D5:9 | -:4 C5:2 D5:3 | C5:6* G4:3 | A4:6 -:3 |
        F5:6* Ed5:3 | D5:6 -:3 | C5:4 G4:5 | A4:6 -:3";

    let metre = Metre { eighths: 9, seconds: 0.27 };
    let mut stage = Stage::new(metre.time(chords.len()));
    stage.play(saz, seat(0.0, -0.25, 0.35), &[metre.tune(2, verse), metre.tune(18, verse)]);
    stage.play(ney, seat(-1.5, 0.3, 0.6), &[metre.tune(10, refrain)]);
    stage.play(ney, seat(-6.5, 0.4, 0.8), &[metre.tune(18, descant)]);
    stage.play(oud, seat(-5.0, 0.3, 0.25), &[metre.broken(0, &chords, "0...1.0..|0...1.21.")]);
    stage.play(kanun, seat(-8.0, -0.55, 0.5), &[metre.broken(10, &refrain_chords, "..2.3.123")]);
    stage.play(strings, seat(-11.0, 0.0, 0.8), &[metre.held(10, &chords[10..])]);
    stage.play(drone, seat(-17.0, 0.0, 0.1), &[roots(metre, &chords)]);
    stage.play(drum, seat(-7.0, 0.0, 0.3), &[metre.beat(0, 26, "D2", "9...6....|9...6..4.")]);
    let fingers = "....7.......6.3.4.|....7..2....6.3.4.|....7.......6.3.4.|....7..2..3.8.4353";
    let fingers = [metre.beat(6, 4, "A4", "..6...53."), metre.beat(14, 12, "A4", fingers)];
    stage.play(rim, seat(-16.0, 0.45, 0.4), &fingers);
    let gusts = [(9, "G5"), (24, "A5")].map(|(bar, top)| metre.held(bar, &[top; 4]));
    stage.play(wind, seat(-16.0, -0.6, 0.8), &gusts);
    stage.finish(2.4)
}

/// The mines and foundry: a work song in Kürdi, in seven, 3+2+2. Hammers and bellows keep time
/// under the double reed, rest while it climbs, and return with the tune on the lute.
fn mines() -> [Vec<f32>; 2] {
    const DM: &str = "D3 A3 D4 F4";
    const EB: &str = "Eb3 Bb3 Eb4 G4";
    const BB: &str = "Bb2 F3 Bb3 D4";
    const CM: &str = "C3 G3 C4 Eb4";
    const GM: &str = "G2 D3 G3 Bb3";
    let song_chords = [DM, DM, EB, DM, BB, CM, EB, DM];
    let climb_chords = [GM, GM, EB, BB, GM, CM, EB, EB];
    let chords = [&song_chords[..4], &song_chords, &climb_chords, &song_chords].concat();
    let song = "D4:5 Eb4 F4 | Eb4 D4:4 -:2 | G4:3* F4:2 Eb4:2 | D4:5* -:2 |
        F4:3 G4:2 Bb4:2 | G4:3* F4 Eb4 C4:2 | Eb4:3 F4 Eb4 C4:2 | D4:5* -:2";
    let climb = "Bb4:5* A4 G4 | A4 G4:4 -:2 | Bb4:3 C5:2 Bb4:2 | D5:3* C5 Bb4 F4:2 |
        G4:3 Bb4:2 A4:2 | G4:3* F4:2 Eb4:2 | G4:3 F4:2 Eb4:2 | Eb4:4* -:3";
    let above = "A4:7 | F4:5 -:2 | Bb4:7* | A4:5 -:2 | D5:7* | C5:5 G4:2 | Bb4:3 G4:4 | A4:5 -:2";

    let metre = Metre { eighths: 7, seconds: 0.31 };
    let mut stage = Stage::new(metre.time(chords.len()));
    stage.play(mey, seat(-0.5, -0.15, 0.55), &[metre.tune(4, song), metre.tune(12, climb)]);
    stage.play(saz, seat(-1.5, 0.3, 0.5), &[metre.tune(20, song)]);
    stage.play(mey, seat(-7.0, -0.45, 0.9), &[metre.tune(20, above)]);
    let toil = [
        metre.broken(0, &chords[..12], "0.01.0.|0.01.21"),
        metre.broken(12, &climb_chords, "0..1.2.|0..3.2."),
        metre.broken(20, &song_chords, "0.01.0.|0.01.21"),
    ];
    stage.play(oud, seat(-3.5, 0.25, 0.3), &toil);
    stage.play(choir, seat(-8.0, 0.0, 0.9), &[metre.held(12, &climb_chords)]);
    stage.play(drone, seat(-13.5, 0.0, 0.2), &[roots(metre, &chords)]);
    stage.play(drum, seat(-6.0, 0.0, 0.5), &[metre.beat(0, 28, "A1", "9......|8....5.")]);
    let hammers =
        |name, figure| [(0, 12), (20, 8)].map(|(at, bars)| metre.beat(at, bars, name, figure));
    stage.play(anvil, seat(-8.0, -0.6, 0.8), &hammers("D5", "...9...|...7..."));
    stage.play(anvil, seat(-12.0, 0.7, 1.0), &hammers("A5", "..........9...|..........8.43"));
    let drips = "-:3 D6:2 -:2 | -:5 G6:2 | -:7 | -:2 F6 D6:4 | -:3 Bb5:4 | -:5 G6:2 | -:3 Eb6:4";
    stage.play(kanun, seat(-14.0, 0.6, 1.6), &[metre.tune(12, drips)]);
    let bellows: Vec<_> = (1..28).step_by(2).map(|bar| metre.held(bar, &["D5"])).collect();
    stage.play(wind, seat(-15.0, -0.4, 0.5), &bellows);
    stage.finish(3.8)
}

/// The keep: a lament in Neveser over a falling bass, in the courtly ten of 3+2+2+3. The fiddle
/// sings it, the flute answers from a gallery, and it ends on a question that its start answers.
fn keep() -> [Vec<f32>; 2] {
    const DM: &str = "D3 A3 D4 F4";
    const A_ON_CS: &str = "C#3 A3 C#4 E4";
    const BB: &str = "Bb2 Bb3 D4 F4";
    const BB7: &str = "Bb2 G#3 D4 F4";
    const BBM: &str = "Bb2 Bb3 C#4 F4";
    const DM_ON_A: &str = "A2 A3 D4 F4";
    const A: &str = "A2 A3 C#4 E4";
    let chords = [DM, A_ON_CS, BB, A, DM, BB7, A, DM, BB, BBM, DM_ON_A, A, DM, BB7, A, A];
    let lament = "A4:5 G#4:2 A4:3* | E4:5 F4:2 E4:3 | D4:3 F4:2 Bb4:2 A4 G#4:2 | A4:7 -:3 |
        D5:5* C#5:2 D5:3 | F5:3 E5 D5 Bb4:2 G#4:3* | A4:3 Bb4 A4 G#4 F4 E4:3 | D4:7 -:3";
    let answer = "F5:5* E5:2 D5:3 | C#5:5 Bb4:2 F4:3 | A4:3 D5:2 E5:2 F5:3* | E5:7 -:3";
    let question = "A4:5 G#4:2 A4:3* | F4:3 G#4:2 Bb4:2 D5:3 | C#5:3* Bb4:2 A4:2 G#4:3 | A4:5 -:5";

    let metre = Metre { eighths: 10, seconds: 0.39 };
    let mut stage = Stage::new(metre.time(chords.len()));
    let fiddle = [metre.tune(0, lament), metre.tune(12, question)];
    stage.play(kemence, seat(-0.5, -0.25, 0.65), &fiddle);
    stage.play(ney, seat(-2.5, 0.5, 1.0), &[metre.tune(8, answer)]);
    stage.play(choir, seat(-7.5, 0.1, 0.9), &[metre.held(0, &chords)]);
    let zither = [
        metre.broken(4, &chords[4..8], "0..1.2.3..|0..2.3.21."),
        metre.broken(8, &chords[8..], "012321.231|0123.2.32."),
    ];
    stage.play(kanun, seat(-6.0, 0.45, 0.6), &zither);
    stage.play(drone, seat(-14.0, 0.0, 0.2), &[roots(metre, &chords)]);
    let tolls = [0, 4, 7, 12].map(|bar| metre.beat(bar, 1, "D4", "9........."));
    stage.play(bell, seat(-6.0, -0.5, 0.9), &tolls);
    stage.play(drum, seat(-7.0, 0.0, 0.6), &[metre.beat(4, 12, "A1", "9....6....|9....6.4.3")]);
    stage.finish(4.6)
}
