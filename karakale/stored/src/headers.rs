//! What a file says of itself, for the lists of saves and replays.

use arrayvec::ArrayString;

use crate::encoding::{choice, record};
use crate::room::Name;
use crate::rules::Mode;
use crate::world::Tally;

type Label = ArrayString<256>;

record!(SaveHeader {
    0 number: u64,
    1 saved_at: u64,
    2 run: Run,
    3 level: Label,
    4 difficulty: Label,
    5 seconds: u32,
    6 health: u32,
    7 kills: Tally,
    8 is_won: bool,
});
record!(Run { 0 id: u64, 1 kills: Tally, 2 supplies: Tally, 3 secrets: Tally, 4 seconds: u32 });

record!(ReplayHeader {
    0 kind: Kind,
    1 began: u64,
    2 seat: Option<u8>,
    3 level: ArrayString<128>,
    4 program: Name,
});
choice!(Kind { 0 Solo, 1 Match(mode: Mode), 2 Demo(mode: Mode) });
