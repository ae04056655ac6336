//! The sounds that the game itself asks for by name.

use karakale_net::{Killer, News};
use karakale_rules::{Phase, Standings, Verdict};
use karakale_sim::{Move, PlayerId};

/// One that the content lacks is silent.
#[derive(Clone, Copy)]
pub(crate) enum Cue {
    Step,
    Jump,
    Land,
    Splash,
    JumpPad,
    Teleport,
    Burn,
    Spikes,
    DryFire,
    Ricochet,
    FleshHit,
    MetalHit,
    ShieldHit,
    Mended,
    Crash,
    Gib,
    HitMarker,
    Headshot,
    PlayerPain,
    PlayerDeath,
    DoorOpen,
    DoorClose,
    DoorLocked,
    Secret,
    PushWall,
    LiftStart,
    LiftRun,
    LiftStop,
    Crusher,
    Switch,
    Plate,
    BreakStone,
    Exit,
    Refused,
    Objective,
    Note,
    Swap,
    PowerUpEnd,
    ArmourHit,
    Kill,
    Chat,
    Respawn,
    ItemReturn,
    RoundStart,
    RoundWon,
    RoundOver,
    MenuMove,
    MenuSelect,
}

pub(super) const CUE_NAMES: [&str; Cue::MenuSelect as usize + 1] = [
    "step",
    "jump",
    "land",
    "splash",
    "jump_pad",
    "teleport",
    "burn",
    "spikes",
    "dry_fire",
    "ricochet",
    "flesh_hit",
    "metal_hit",
    "shield_hit",
    "mended",
    "crash",
    "gib",
    "hit_marker",
    "headshot",
    "player_pain",
    "player_death",
    "door_open",
    "door_close",
    "door_locked",
    "secret",
    "push_wall",
    "lift_start",
    "lift_run",
    "lift_stop",
    "crusher",
    "switch",
    "plate",
    "break_stone",
    "exit",
    "refused",
    "objective",
    "note",
    "relief",
    "power_end",
    "armour_hit",
    "kill",
    "chat",
    "respawn",
    "item_return",
    "round_start",
    "round_won",
    "round_over",
    "menu_move",
    "menu_select",
];

impl Cue {
    pub(super) fn of_move(act: Move) -> Self {
        match act {
            Move::Jumped => Self::Jump,
            Move::Landed => Self::Step,
            Move::LandedHard => Self::Land,
            Move::Launched => Self::JumpPad,
            Move::Teleported => Self::Teleport,
            Move::Splashed => Self::Splash,
        }
    }

    pub(crate) fn of_news(news: &News, me: Option<PlayerId>) -> Option<Self> {
        match *news {
            News::Kill { killer: Killer::Player(killer), victim, .. } => {
                (Some(killer) == me && killer != victim).then_some(Self::Kill)
            }
            News::Chat { .. } | News::Server(_) => Some(Self::Chat),
            News::Muted => Some(Self::Refused),
            _ => None,
        }
    }

    /// `None` while the round goes on.
    pub(crate) fn of_ending(standings: &Standings, me: Option<PlayerId>) -> Option<Self> {
        let Phase::Intermission { verdict, .. } = standings.phase else { return None };
        let my_score = me.and_then(|me| standings.scores[me.index()]);
        let won = match verdict {
            Verdict::Player(winner) => Some(winner) == me,
            Verdict::Team(team) => my_score.is_some_and(|score| score.team == Some(team)),
            Verdict::Cleared => true,
            Verdict::Draw => false,
        };
        Some(if won { Self::RoundWon } else { Self::RoundOver })
    }
}

#[cfg(test)]
mod tests {
    use karakale_content::{Files, load};

    use super::*;

    #[test]
    fn every_cue_has_a_sound() {
        let sounds = load(&Files::builtin()).unwrap().content.art.sounds;
        for name in CUE_NAMES {
            assert!(sounds.find(name).is_some(), "{name}");
        }
    }
}
