//! The search: one more number at a time, each chosen in a race, until everything holds. Then all that is not needed
//! is taken back.

use std::collections::{BTreeMap, BTreeSet};

use super::bench::{Bench, Need, Test};
use super::gauge::{bettered, height, shortfall};
use super::lead::{Lead, Line};
use super::space::{Cost, Point};
use super::survey::{Centre, Pass};
use crate::sim::{Cancelled, Luck};

/// The most numbers that one descent adds.
const MOST_ROUNDS: usize = 32;
/// Each heat of a race: how many leads are in it, and their runs.
const HEATS: [(usize, u32); 6] = [(24, 32), (10, 80), (4, 200), (2, 400), (2, 400), (1, 400)];
/// From this many runs, a try is worth settling the players' tactics for.
const SETTLING_RUNS: u32 = 200;
/// What a search adds to a progress.
const WORK: u64 = 1 << 20;

/// How the numbers that could be added are surveyed.
#[derive(Clone, Copy, PartialEq)]
enum Care {
    Quick,
    /// On more runs, for the small effects that matter near an answer.
    Close,
    /// Far from their present amounts too.
    Wide,
}

pub struct Search<'a> {
    pub bench: Bench<'a>,
    /// The views in which a point must hold. Another joins them when an answer fails in it.
    pub views: Vec<usize>,
    /// Those of their trials that have had little room somewhere. The rest are played only to confirm.
    pub watched: Vec<Test>,
    /// The margins that will do where the safe one is not to be had; minus infinity for what is given up.
    pub concessions: BTreeMap<Need, f64>,
    /// The cheapest point so far that holds.
    pub best: Option<Point>,
    /// The points glanced at and, by view and goal, the one with most to spare.
    pub tried: BTreeSet<Point>,
    pub kindest: BTreeMap<(usize, usize), (f64, Point)>,
    work_left: u64,
}

impl<'a> Search<'a> {
    pub fn new(bench: Bench<'a>) -> Self {
        bench.progress.plan(WORK);
        let (views, watched, concessions, tried, kindest) = Default::default();
        Self { bench, views, watched, concessions, best: None, tried, kindest, work_left: WORK }
    }

    /// Looks for a point that holds, and then for cheaper ones.
    pub fn run(&mut self, start: &Point) -> Result<(), Cancelled> {
        self.best = None;
        self.accept(start)?;
        // The number that helps most by itself may lead nowhere, so the next descent opens with another.
        let mut openers = Vec::new();
        for cares in [&[Care::Quick, Care::Close, Care::Wide][..], &[Care::Quick], &[Care::Quick], &[Care::Quick]] {
            let Some(opener) = self.descend(start.clone(), cares, &openers)? else { break };
            openers.push(opener);
        }
        for start in if self.best.is_none() { self.scattered_starts()? } else { Vec::new() } {
            self.accept(&start)?;
            self.descend(start, &[Care::Quick], &[])?;
        }
        self.pare()?;
        if self.bench.is_exact { self.trade() } else { Ok(()) }
    }

    /// A quick descent from each start until a point holds, for the sake of what is seen on the way.
    pub fn look_around(&mut self, mut starts: impl Iterator<Item = Point>) -> Result<(), Cancelled> {
        self.best = None;
        starts.try_for_each(|start| self.descend(start, &[Care::Quick], &[]).map(drop))
    }

    /// Each round takes the first of `cares` that gains anything. Gives the number that the first round added, which is
    /// none of `barred`.
    fn descend(&mut self, mut point: Point, cares: &[Care], barred: &[usize]) -> Result<Option<usize>, Cancelled> {
        let (space, mut opener, mut lacks) = (self.bench.space, None, Vec::new());
        while self.best.is_none() && lacks.len() < MOST_ROUNDS {
            let (centre, kept) = self.survey_changes(&point)?;
            lacks.push(shortfall(&centre.rooms));
            if matches!(lacks[..], [.., before, _, now] if now > bettered(before)) {
                break;
            }
            let is_open = |axis: &usize| !kept.contains_key(axis) && (lacks.len() > 1 || !barred.contains(axis));
            let others = Vec::from_iter((0..space.axes.len()).filter(is_open));
            let gain = cares.iter().find_map(|&care| self.add_a_number(&centre, (&kept, &others), care).transpose());
            let Some(winner) = gain.transpose()? else { break };
            opener = opener.or(others.into_iter().find(|&axis| winner[axis] != point[axis]));
            point = winner;
        }
        Ok(opener)
    }

    /// Races the `kept` numbers with each other one. Gives the winner if it holds, or is clearly lower than the centre.
    fn add_a_number(
        &mut self,
        centre: &Centre,
        (kept, others): (&BTreeMap<usize, Line>, &[usize]),
        care: Care,
    ) -> Result<Option<Point>, Cancelled> {
        const GLANCES: usize = 64;
        const NEAR: f64 = 0.3;
        let (space, lacking) = (self.bench.space, shortfall(&centre.rooms));
        let runs = match care {
            Care::Quick => 16,
            Care::Close if self.bench.is_exact || lacking > NEAR => return Ok(None),
            Care::Close => 64,
            Care::Wide if self.bench.is_exact => return Ok(None),
            Care::Wide => 32,
        };
        let each_way = (GLANCES / 2 / space.axes.len().max(1)).max(2);
        let others = self.survey(centre, others, self.pass(each_way, runs, care == Care::Wide))?;
        let sets = [None].into_iter().chain(others.into_iter().map(Some));
        let lines = sets.map(|added| kept.clone().into_iter().chain(added).collect());
        let leads = lines.map(|lines| Lead::new(space, centre.point.clone(), centre.rooms.clone(), lines)).collect();
        let winner = self.race(leads, centre, 2 * runs)?;
        let ceiling = height(bettered(lacking), space.cost(&centre.point).plus(Cost { changes: 1, distance: 0.0 }));
        Ok(self.best.clone().or(winner.filter(|it| it.0 < ceiling && it.1 != centre.point).map(|it| it.1)))
    }

    /// Does without one of the best's changes, for as long as the others can make up for it.
    fn pare(&mut self) -> Result<(), Cancelled> {
        const HOPELESS: f64 = 0.15;
        let space = self.bench.space;
        while let Some(best) = self.best.clone().filter(|best| space.changed(best).len() > 1) {
            let (centre, lines) = self.survey_changes(&best)?;
            let without =
                lines.keys().map(|&axis| Lead::without(space, best.clone(), &centre.rooms, lines.clone(), axis));
            let leads = without.filter(|lead| lead.hope < height(HOPELESS, space.cost(&best)));
            self.race(leads.collect(), &centre, 0)?;
            if self.best.as_ref() == Some(&best) {
                break;
            }
        }
        self.best = self.best.clone().map(|best| self.drawn_back(best)).transpose()?;
        Ok(())
    }

    /// The rooms at a point, and a close survey of the numbers that it changes.
    fn survey_changes(&mut self, point: &Point) -> Result<(Centre, BTreeMap<usize, Line>), Cancelled> {
        self.advance()?;
        let centre = self.visit(point)?;
        let lines = self.survey(&centre, &self.bench.space.changed(point), self.pass(4, 32, false))?;
        Ok((centre, lines))
    }

    /// Where nothing is left to chance, a glance is cheap enough for every step.
    fn pass(&self, each_way: usize, runs: u32, is_wide: bool) -> Pass {
        if self.bench.is_exact {
            Pass { each_way: 1000, runs, is_wide: true }
        } else {
            Pass { each_way, runs, is_wide }
        }
    }

    /// Tries fewer and fewer of the leads on more and more runs, and accepts any that holds. Gives the point of the last
    /// heat that came closest, with its height.
    fn race(
        &mut self,
        mut leads: Vec<Lead>,
        centre: &Centre,
        fewest_runs: u32,
    ) -> Result<Option<(f64, Point)>, Cancelled> {
        let (space, mut winner, mut noise) = (self.bench.space, None, f64::INFINITY);
        for (places, runs) in HEATS.map(|(places, runs)| (places, runs.max(fewest_runs))) {
            leads.sort_by(|one, other| one.hope.total_cmp(&other.hope));
            let (mut aims, bar) = (BTreeSet::new(), leads.first().map_or(0.0, |lead| lead.hope) + noise);
            leads.retain(|lead| lead.hope <= bar && self.is_cheaper(&lead.aim) && aims.insert(lead.aim.clone()));
            leads.truncate(places);
            let (aims, settles) = (Vec::from_iter(leads.iter().map(|lead| lead.aim.clone())), runs >= SETTLING_RUNS);
            let mut glances =
                if settles { self.inspect(&aims, runs) } else { self.glance(&aims, runs, centre) }?.into_iter();
            leads.retain_mut(|lead| glances.next().flatten().map(|rooms| lead.learn(space, rooms)).is_some());
            noise = 1.5 / f64::from(runs).sqrt();
            let tries = leads
                .iter()
                .map(|lead| (lead.hope.midpoint(height(shortfall(&lead.rooms), space.cost(&lead.point))), &lead.point));
            let lowest = tries.min_by(|one, other| one.0.total_cmp(&other.0));
            winner = lowest.map(|(height, point)| (height, point.clone())).or(winner);
            let is_near =
                |lead: &&Lead| (settles || self.bench.is_exact) && lead.rooms.iter().all(|&it| it > -noise / 2.0);
            let mut near = Vec::from_iter(leads.iter().filter(is_near).map(|lead| &lead.point));
            near.sort_by(|one, other| space.cost(one).size().total_cmp(&space.cost(other).size()));
            near.into_iter().try_for_each(|point| self.accept(point))?;
            // Where no answer is in sight, it is enough to know which lead is ahead.
            let hopes = leads.iter().map(|lead| lead.hope - height(0.0, space.cost(&lead.aim)));
            let least = hopes.clone().fold(f64::MAX, f64::min);
            let is_decided = least > noise && (settles || hopes.filter(|&hope| hope < least + noise).count() == 1);
            if is_decided && !self.bench.is_exact && runs > HEATS[0].1 {
                break;
            }
        }
        Ok(winner)
    }

    /// Some goals yield only when several numbers move at once: samples the grid, and gives the best samples.
    fn scattered_starts(&mut self) -> Result<Vec<Point>, Cancelled> {
        /// About how many numbers a sample moves.
        const MOVED: f64 = 3.6;
        let space = self.bench.space;
        let (count, starts) = if self.bench.is_exact { (1200, 5) } else { (64, 2) };
        let sample = |number: u64| -> Point {
            let step = |(index, &origin): (usize, &usize)| {
                let (axis, [chance, place]) = (&space.axes[index], Luck::of_run(number, index as u32).shares());
                match chance * (space.axes.len() as f64) < MOVED {
                    _ if number == 0 => axis.default.unwrap_or(origin),
                    true => axis.usual.start + (place * axis.usual.len() as f64) as usize,
                    false => origin,
                }
            };
            space.origin.iter().enumerate().map(step).collect()
        };
        let samples = Vec::from_iter(BTreeSet::from_iter((0..count).map(sample)));
        let glances = self.inspect(&samples, 16)?.into_iter().zip(samples);
        let heights =
            glances.filter_map(|(rooms, point)| Some((height(shortfall(&rooms?), space.cost(&point)), point)));
        let mut heights = Vec::from_iter(heights);
        heights.sort_by(|one, other| one.0.total_cmp(&other.0));
        Ok(heights.into_iter().take(starts).map(|(_, point)| point).collect())
    }

    /// How long a search will take is not known, so each stage counts for a share of what is left.
    pub fn advance(&mut self) -> Result<(), Cancelled> {
        let share = self.work_left / 6;
        self.work_left -= share;
        self.bench.progress.advance(share)
    }
}
