//! The parts of a level that react: its movers, signals and dynamic props.

use karakale_content::{Condition, Config, Id, Level, LevelSizes, PlayMode, Signal};

use crate::{Mover, Prop, Setup, SignalState};

/// Each list is in the order of the level's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Machinery {
    pub movers: Vec<Mover>,
    /// Empty in a level whose signals only spring ambushes.
    pub signals: Vec<SignalState>,
    pub props: Vec<Prop>,
}

impl Machinery {
    pub fn with_capacity(sizes: LevelSizes) -> Self {
        Self {
            movers: Vec::with_capacity(sizes.movers),
            signals: Vec::with_capacity(sizes.signals),
            props: Vec::with_capacity(sizes.dynamic_props),
        }
    }

    /// Unlike a derived `clone_from`, this keeps the memory that it has.
    pub fn copy_from(&mut self, Self { movers, signals, props }: &Self) {
        self.movers.clone_from(movers);
        self.signals.clone_from(signals);
        self.props.clone_from(props);
    }

    pub(crate) fn start(&mut self, level: &Level, config: &Config, setup: Setup, mode: PlayMode) {
        self.movers.clear();
        self.movers.resize(level.movers.len(), Mover::default());
        self.signals.clear();
        self.signals.resize(level.sizes.signals, SignalState::default());
        // Rivals have no enemies to beat, so what their deaths would open is open.
        let avenged = level.enemies.iter().filter_map(|enemy| enemy.signal);
        for signal in avenged.filter(|_| mode == PlayMode::Versus) {
            self.signals.get_mut(signal.index()).into_iter().for_each(|it| it.is_on = true);
        }
        self.props.clear();
        self.props.extend(level.dynamic_props.iter().map(|plan| {
            let is_placed = plan.presence.includes(setup.difficulty, mode);
            Prop::new(plan, &config.props[plan.kind], is_placed)
        }));
    }

    /// Whether a signal is on. One that only springs an ambush never is.
    pub fn is_on(&self, signal: Id<Signal>) -> bool {
        self.signals.get(signal.index()).is_some_and(|state| state.is_on)
    }

    pub fn holds(&self, Condition { signal, is_on }: Condition) -> bool {
        self.is_on(signal) == is_on
    }

    pub(crate) fn forget_last_tick(&mut self) {
        self.movers.iter_mut().for_each(|mover| mover.previous_travel = mover.travel);
        self.props.iter_mut().for_each(|prop| prop.motion.begin_tick());
    }

    /// Whether it can be that of `level`.
    pub(crate) fn fits(&self, level: &Level) -> bool {
        let lengths = [self.movers.len(), self.signals.len(), self.props.len()];
        lengths == [level.movers.len(), level.sizes.signals, level.dynamic_props.len()]
            && self.movers.iter().zip(&level.movers).all(|(mover, plan)| mover.fits(plan))
            && self.props.iter().all(|prop| prop.fits(level))
    }
}
