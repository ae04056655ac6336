//! Which clip a player shows, and how far into it.

use crate::{Animation, Game, Micros, Player, seconds};

const SECONDS_BEFORE_SITTING: f32 = 3.0;
/// Faster than this, a loop is only a flicker.
const MAX_LOOP_PACE: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// From 0 to 1.
    Once(f32),
    /// At this many times the clip's own rate.
    Looping { pace: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub animation: Animation,
    pub progress: Progress,
}

impl Game {
    /// How long a clip that plays once lasts at this frequency.
    pub fn clip_seconds(&self, animation: Animation) -> Option<f32> {
        let (natural, units) = animation.timing()?;
        Some(natural.min(units as f32 / self.frequency() as f32))
    }

    /// `None` once the player has finished dying.
    pub fn pose(&self, player: &Player, time: Micros) -> Option<Pose> {
        let dead = player.since(Animation::Death, time).is_some();
        let choices = Animation::ALL.into_iter();
        choices.take_while(|choice| !dead || *choice != Animation::RitualEnd).find_map(
            |animation| Some(Pose { animation, progress: self.progress(player, animation, time)? }),
        )
    }

    fn progress(&self, player: &Player, animation: Animation, time: Micros) -> Option<Progress> {
        if let Some(length) = self.clip_seconds(animation) {
            let share = seconds(player.since(animation, time)?) / length;
            return (share < 1.0).then_some(Progress::Once(share));
        }
        let playing = match animation {
            Animation::Ritual => player.chants_until.is_some_and(|end| self.units(time) < end),
            Animation::Walk => time < player.motion.arrival,
            Animation::Idle => {
                seconds(time.saturating_sub(player.acted_at)) * self.pace() < SECONDS_BEFORE_SITTING
            }
            _ => true,
        };
        let pace = if animation == Animation::Walk { self.pace().min(MAX_LOOP_PACE) } else { 1.0 };
        playing.then_some(Progress::Looping { pace })
    }
}
