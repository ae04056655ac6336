//! The level being played.

use karakale_content::{Content, Difficulty, Id, Level, LevelSizes};
use tilecast_core::{Pool, Random, Vec3};

use crate::bodies::{Bodies, Body};
use crate::navigation::{Planning, Traffic};
use crate::player::Players;
use crate::prop::place_prop;
use crate::terrain::TileMap;
use crate::{
    Actor, Door, Enemy, MAX_PROJECTILES, Machinery, Pickup, PlayerId, Progress, Projectile, Secret,
    Terms, Terrain,
};

/// What a level was started with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub level: Id<Level>,
    pub difficulty: Id<Difficulty>,
    pub seed: u64,
}

/// All of a scene that play can change.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneState {
    pub setup: Setup,
    pub random: Random,
    pub progress: Progress,
    pub planning: Planning,
    pub doors: Vec<Door>,
    pub secrets: Vec<Secret>,
    pub machinery: Machinery,
    pub notes_read: Vec<bool>,
    pub enemies: Pool<Enemy>,
    pub pickups: Pool<Pickup>,
    pub projectiles: Pool<Projectile>,
}

impl SceneState {
    pub fn with_capacity(sizes: LevelSizes, setup: Setup) -> Self {
        Self {
            setup,
            random: Random::default(),
            progress: Progress::default(),
            planning: Planning::default(),
            doors: Vec::with_capacity(sizes.doors),
            secrets: Vec::with_capacity(sizes.secrets),
            machinery: Machinery::with_capacity(sizes),
            notes_read: Vec::with_capacity(sizes.notes),
            enemies: Pool::with_capacity(sizes.enemies),
            pickups: Pool::with_capacity(sizes.pickups),
            projectiles: Pool::with_capacity(MAX_PROJECTILES),
        }
    }

    /// Unlike a derived `clone_from`, this keeps the memory that it has.
    pub fn copy_from(&mut self, source: &Self) {
        let Self {
            setup,
            random,
            progress,
            planning,
            doors,
            secrets,
            machinery,
            notes_read,
            enemies,
            pickups,
            projectiles,
        } = source;
        (self.setup, self.random) = (*setup, *random);
        (self.progress, self.planning) = (*progress, *planning);
        self.doors.clone_from(doors);
        self.secrets.clone_from(secrets);
        self.machinery.copy_from(machinery);
        self.notes_read.clone_from(notes_read);
        self.enemies.clone_from(enemies);
        self.pickups.clone_from(pickups);
        self.projectiles.clone_from(projectiles);
    }
}

/// The level arena: pools and maps that are reserved together for the largest level, and refilled
/// for each. All but `state` is an index that [`Self::index`] can make again from it.
pub struct Scene {
    pub(crate) state: SceneState,
    pub(crate) grid: TileMap,
    pub(crate) bodies: Bodies,
    pub(crate) traffic: Traffic,
}

impl Scene {
    pub(crate) fn reserve(content: &Content, setup: Setup) -> Self {
        let sizes = content.largest_sizes();
        Self {
            state: SceneState::with_capacity(sizes, setup),
            grid: TileMap::with_capacity(sizes),
            bodies: Bodies::with_capacity(sizes),
            traffic: Traffic::with_capacity(sizes),
        }
    }

    /// Starts a level, with no players in it. It has `terms` only in a match.
    pub(crate) fn start(&mut self, content: &Content, setup: Setup, terms: Option<Terms>) {
        let (mode, terms) = (Terms::mode(terms), terms.unwrap_or_default());
        let (config, level) = (&content.config, &content.levels[setup.level]);
        self.lay_out(content, level);
        let state = &mut self.state;
        state.setup = setup;
        state.random = Random::new(setup.seed);
        state.progress = Progress::new(level, setup.difficulty, mode);
        state.machinery.start(level, config, setup, mode);
        state.planning = Planning::default();
        state.doors.clear();
        state.doors.extend(
            level.doors.iter().map(|plan| Door::new(plan, level, &state.machinery, terms.versus)),
        );
        state.secrets.clear();
        state.secrets.resize(level.secrets.len(), Secret::default());
        state.notes_read.clear();
        state.notes_read.resize(level.notes.len(), false);
        state.projectiles.reset(MAX_PROJECTILES);
        state.pickups.reset(level.sizes.pickups);
        let placed = level.pickups.iter().filter(|it| it.presence.includes(setup.difficulty, mode));
        for placed in placed.filter(|placed| terms.allow(&config.pickups[placed.kind])) {
            let pickup = Pickup {
                kind: placed.kind,
                position: placed.position,
                height: placed.height,
                dropped: false,
            };
            state.pickups.insert(pickup);
        }

        self.grid.place_secrets(&state.secrets);
        let terrain = Terrain { grid: &self.grid, doors: &state.doors, secrets: &state.secrets };
        let difficulty = &config.difficulties[setup.difficulty];
        let plans = if terms.versus { &[] } else { &level.enemies[..] };
        state.enemies.reset(plans.len());
        for mut plan in plans.iter().copied() {
            let kind = &config.enemies[plan.kind];
            plan.pose = terrain.stand(plan.pose, kind.radius).unwrap_or(plan.pose);
            let health = kind.health * difficulty.enemy_health;
            let mut enemy = Enemy::new(&plan, health, &mut state.random);
            if plan.arrives || !plan.presence.includes(setup.difficulty, mode) {
                enemy.withhold();
            }
            state.enemies.insert(enemy);
        }
        self.index(content, &Players::default());
    }

    pub(crate) fn restore(&mut self, content: &Content, source: &SceneState, players: &Players) {
        if source.setup.level == self.state.setup.level {
            self.state.enemies.values().for_each(|enemy| self.traffic.remove(&enemy.route));
            self.bodies.remove_characters();
        } else {
            self.lay_out(content, &content.levels[source.setup.level]);
        }
        self.state.copy_from(source);
        self.index(content, players);
    }

    /// Builds what never changes in a level.
    fn lay_out(&mut self, content: &Content, level: &Level) {
        let config = &content.config;
        self.grid.build(level, config);
        self.bodies.reset(level.map.size(), level.sizes);
        for (index, prop) in (level.dynamic_props.len() as u16..).zip(&level.props) {
            let body =
                Body::prop(index, &config.props[prop.kind], prop.position.extend(prop.height));
            place_prop(&mut self.grid, &mut self.bodies, index, body);
        }
        self.traffic.reset(level.map.size());
    }

    /// Enters push-walls, characters and routes into maps that hold no characters or routes.
    fn index(&mut self, content: &Content, players: &Players) {
        self.state.enemies.values().for_each(|enemy| self.traffic.add(&enemy.route));
        self.place_all(content, players);
    }

    /// Makes the maps of solid cells and of bodies agree with the state.
    pub(crate) fn place_all(
        &mut self,
        Content { config, levels, .. }: &Content,
        players: &Players,
    ) {
        self.grid.place_secrets(&self.state.secrets);
        self.grid.place_movers(&self.state.machinery.movers);
        self.grid.landmarks.watch_movers(&levels[self.state.setup.level], &self.state.machinery);
        let plans = &levels[self.state.setup.level].dynamic_props;
        for (index, (prop, plan)) in (0..).zip(self.state.machinery.props.iter().zip(plans)) {
            let body = prop.body(index, &config.props[plan.kind]);
            place_prop(&mut self.grid, &mut self.bodies, index, body);
        }
        let mut place = |actor, feet: Option<Vec3>, radius| match feet {
            Some(feet) => self.bodies.place(actor, feet, radius),
            None => self.bodies.remove(actor),
        };
        for (id, player) in PlayerId::all().zip(players) {
            let living = player.as_ref().filter(|player| player.is_alive());
            place(Actor::Player(id), living.map(|it| it.motion.feet()), config.player.radius);
        }
        for (handle, enemy) in self.state.enemies.iter() {
            let feet = enemy.is_alive().then_some(enemy.motion.feet());
            place(Actor::Enemy(handle), feet, config.enemies[enemy.kind].radius);
        }
    }

    pub fn setup(&self) -> Setup {
        self.state.setup
    }

    /// For ray casts and questions about cells.
    #[inline]
    pub fn terrain(&self) -> Terrain<'_> {
        Terrain { grid: &self.grid, doors: &self.state.doors, secrets: &self.state.secrets }
    }

    pub fn progress(&self) -> &Progress {
        &self.state.progress
    }

    /// In the order of [`Level::doors`].
    pub fn doors(&self) -> &[Door] {
        &self.state.doors
    }

    /// In the order of [`Level::secrets`].
    pub fn secrets(&self) -> &[Secret] {
        &self.state.secrets
    }

    pub fn machinery(&self) -> &Machinery {
        &self.state.machinery
    }

    /// In the order of [`Level::notes`].
    pub fn notes_read(&self) -> &[bool] {
        &self.state.notes_read
    }

    /// Living and dead, in the order of [`Level::enemies`].
    pub fn enemies(&self) -> &Pool<Enemy> {
        &self.state.enemies
    }

    pub fn pickups(&self) -> &Pool<Pickup> {
        &self.state.pickups
    }

    pub fn projectiles(&self) -> &Pool<Projectile> {
        &self.state.projectiles
    }
}
