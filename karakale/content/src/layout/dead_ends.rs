//! Warns of drops, leaps and links after which a player cannot finish the level.
//!
//! The check follows a play in rounds, each with the keys and signals of the rounds before it. In
//! each round, every place must lead to something that is left to do, and from there to the end.

use super::drawing::Drawing;
use super::reach::{Approach, Reach};
use super::visit::Visit;
use crate::{Grid, Place, PlaceGrid, Severity, Walkable};

/// The check ends early once its floods have covered about this many cells, so that a level of the
/// largest size still loads quickly. That is hundreds of floods of a level of the usual size.
const MOST_CELLS: usize = 3 << 20;

/// A set of the places that a flood has reached.
struct Region<'a> {
    reach: &'a Reach<'a>,
    /// The reached teleporters and jump pads, as where each leads and where it is.
    links: Vec<(Place, Place)>,
    members: PlaceGrid<bool>,
}

impl<'a> Region<'a> {
    fn new(reach: &'a Reach<'a>) -> Self {
        let mut links = Vec::new();
        for from in reach.reached().filter(|place| reach.map.link(*place).is_some()) {
            reach.walker.each_move(&reach.map, from, |to| links.push((to, from)));
        }
        links.sort_by_key(|(to, _)| to.pack());
        Self { reach, links, members: Grid::filled(reach.map.heights.size(), [false; 2]) }
    }

    fn lacks(&self, place: Place) -> bool {
        self.reach.has_reached(place) && !self.members[place]
    }

    /// Adds `ends`, and every place from which a player can get to one of them.
    fn add_ways_to(&mut self, ends: impl IntoIterator<Item = Place>) {
        let (map, walker) = (&self.reach.map, self.reach.walker);
        let mut frontier: Vec<_> = ends.into_iter().filter(|end| self.lacks(*end)).collect();
        frontier.iter().for_each(|end| self.members[*end] = true);
        while let Some(to) = frontier.pop() {
            let first = self.links.partition_point(|(end, _)| end.pack() < to.pack());
            let linked = self.links[first..].iter().take_while(|(end, _)| *end == to);
            for from in walker.places_round(to).chain(linked.map(|(_, from)| *from)) {
                if self.lacks(from) && walker.can_move(map, from, to) {
                    self.members[from] = true;
                    frontier.push(from);
                }
            }
        }
    }
}

pub struct DeadEnds<'a, 'd> {
    grid: &'d Drawing<'a>,
    /// The play in which all that can be done has been.
    full: &'d Visit<'a>,
    /// Where players appear. In a level with nothing to finish, each place must lead to one.
    spawns: &'d [Approach],
    /// The places that a warning has been given for, and all that lie beyond them.
    reported: PlaceGrid<bool>,
    floods_left: usize,
}

impl<'a, 'd> DeadEnds<'a, 'd> {
    /// `fresh` is a play that has not begun, and `full` the same play at its end. The first of the
    /// `spawns` is the start.
    pub fn check(
        grid: &'d Drawing<'a>,
        fresh: &Visit<'a>,
        full: &'d Visit<'a>,
        spawns: &'d [Approach],
    ) {
        let can_end = full.course.exit.is_none_or(|exit| full.reaches_exit(exit));
        if !full.reach.has_one_way() || !can_end {
            return;
        }
        let reported = Grid::filled(grid.size(), [false; 2]);
        let floods_left = MOST_CELLS / grid.values().len();
        let mut check = Self { grid, full, spawns, reported, floods_left };
        check.round(full, "give it stairs, a lift or a ledge low enough to jump onto");

        let mut visit = fresh.clone();
        while check.floods_left > 0 {
            visit.reach.flood();
            let deeds: Vec<_> = visit.deeds().collect();
            if deeds.is_empty() {
                return;
            }
            check.round(&visit, "they may come here before they have the key, or have sent the signal, that lets them out");
            deeds.into_iter().for_each(|deed| visit.perform(deed));
        }
    }

    /// The ways to end the level.
    fn ends(&self) -> Vec<Approach> {
        let course = self.full.course;
        let ends = match course.exit {
            Some(exit) => course.exit_faces(exit).to_vec(),
            None if course.quarry.is_empty() => self.spawns.to_vec(),
            None => course.quarry.iter().map(|(feet, _)| Approach::Fight(*feet)).collect(),
        };
        ends.into_iter()
            .chain(course.secret_exits.iter().flat_map(|exit| course.exit_faces(*exit)))
            .collect()
    }

    fn round(&mut self, visit: &Visit<'a>, help: &str) {
        self.floods_left = self.floods_left.saturating_sub(2);
        let reach = &visit.reach;
        let errands = visit.errands().chain(self.ends());
        let errands: Vec<_> = errands.flat_map(|errand| reach.places_for(errand)).collect();
        let mut leads_on = Region::new(reach);
        leads_on.add_ways_to(errands.iter().copied());
        // A player who is caught where it hurts dies, and so gets another try.
        leads_on.add_ways_to(reach.reached().filter(|place| reach.map.is_harmful(*place)));
        for from in reach.reached().filter(|place| leads_on.members[*place]) {
            reach.walker.each_move(&reach.map, from, |to| {
                if leads_on.lacks(to) && !self.reported[to] {
                    let message = format!("a player can get into {} and never leave", describe(to));
                    self.report(reach, to, &message, help);
                }
            });
        }
        self.try_errands(visit, &errands);
    }

    /// Plays on from each errand that has no way back to the start, as one who went there first.
    fn try_errands(&mut self, visit: &Visit<'a>, errands: &[Place]) {
        let mut can_finish = Region::new(&visit.reach);
        can_finish.add_ways_to(visit.reach.places_for(self.spawns[0]));
        for &errand in errands {
            if !can_finish.lacks(errand) || self.reported[errand] || self.floods_left == 0 {
                continue;
            }
            self.floods_left -= 1;
            let mut hasty = visit.clone();
            hasty.reach.keep_only(errand);
            hasty.explore();
            match hasty.loses(self.full) {
                None => can_finish.add_ways_to([errand]),
                Some(lost) => {
                    let message =
                        format!("a player who gets to {} is cut off from {lost}", describe(errand));
                    self.report(&visit.reach, errand, &message, "leave a way back from here");
                }
            }
        }
    }

    fn report(&mut self, reach: &Reach, place: Place, message: &str, help: &str) {
        self.grid.place(place.cell).report(Severity::Warning, message, || Some(help.to_owned()));
        let mut frontier = vec![place];
        self.reported[place] = true;
        while let Some(from) = frontier.pop() {
            reach.walker.each_move(&reach.map, from, |to| {
                if reach.has_reached(to) && !std::mem::replace(&mut self.reported[to], true) {
                    frontier.push(to);
                }
            });
        }
    }
}

fn describe(Place { cell, layer }: Place) -> String {
    let floor = ["the place", "the upper place"][layer as usize];
    format!("{floor} at row {}, column {}", cell.x, cell.y)
}
