//! Takes one run along a value's steps, playing as few of them as give every step's figures.

use std::ops::Range;

use guardsmith_runtime::{Blow, Guard, State, Transitions};

use super::aim::Draw;
use super::bout::{Bout, Observer};
use super::play::drive;
use super::rhythm::Rhythm;
use super::{Cancelled, HitOutcome, HitRecord, Progress, Schedule, Setup, Totals};
use crate::model::{Metric, Param, Player};

/// What of a run a figure is worked out from.
#[derive(Clone, Copy, PartialEq)]
enum Basis {
    FirstBreak,
    Outcomes,
    Damage,
    MeterLevel,
}

fn basis(metric: Metric) -> Basis {
    use Metric::*;
    match metric {
        FirstBreakTime | BreakShare => Basis::FirstBreak,
        Parries | Blocks | Breaks | ParryShare | BreaksPerMinute => Basis::Outcomes,
        DamageThrough | DamageShare | FinalHealth | SurvivalTime | DeathShare | WinShare | FightTime | Attempts => {
            Basis::Damage
        }
        LowestMeter | FinalMeter => Basis::MeterLevel,
    }
}

/// False where a value can make no difference to a player's figure, in any fight.
pub fn can_move(key: Param, player: Player, metric: Metric) -> bool {
    match key {
        _ if player == Player::Perfect => true,
        Param::GuardReduction | Param::BreakReduction => basis(metric) == Basis::Damage,
        Param::BreakTime => basis(metric) != Basis::FirstBreak,
        // These two never let go of a raised guard.
        Param::LowerTime => !matches!(player, Player::Turtle | Player::Idle),
        _ => true,
    }
}

/// What chance gave one run.
#[derive(Clone, Copy)]
pub(super) enum Luck<'a> {
    None,
    /// The tapper's, as a share of its cycle.
    Start(f64),
    /// The tapper's, in ticks.
    Phase(u32),
    Draws(&'a [Draw]),
}

enum Way {
    Once,
    /// A reduction changes no press and no outcome: play once, and ask these raised guards what gets through.
    Tally(Vec<Guard>),
    /// The value pushes every turn of a run one way, so where two steps take the same course, all between them do.
    Bisect,
    Every,
}

/// How one player's runs are taken along a line.
pub(super) struct Route {
    pub player: Player,
    key: Param,
    way: Way,
    reads_level: bool,
    ends_at_break: bool,
}

impl Route {
    pub fn new(key: Param, player: Player, metrics: &[Metric], setups: &[Setup]) -> Self {
        use Param::*;
        assert!(player != Player::Perfect, "perfect play has no shortcut");
        let reads_level = metrics.iter().any(|&metric| basis(metric) == Basis::MeterLevel);
        let way = match key {
            _ if setups.len() == 1 || !metrics.iter().any(|&metric| can_move(key, player, metric)) => Way::Once,
            GuardReduction | BreakReduction => Way::Tally(setups.iter().map(raised_guard).collect()),
            GuardMeter | MeterRegen | ParryCost | RaiseCost | RaisedRegen | RegenDelay => Way::Bisect,
            // A state's length decides where a refill is split, and so how the level is rounded.
            _ if reads_level => Way::Every,
            BreakTime => Way::Bisect,
            LowerTime if player != Player::Tapper => Way::Bisect,
            ParryWindow if matches!(player, Player::Script | Player::Idle | Player::Turtle) => Way::Bisect,
            _ => Way::Every,
        };
        // The dodger would go on rehearsing a run that has ended.
        let ends_at_break = player != Player::BreakDodger && metrics.iter().all(|&it| basis(it) == Basis::FirstBreak);
        Self { player, key, way, reads_level, ends_at_break }
    }

    /// Tells `note` the totals of every step from `first` on. Only the route's own metrics are sure to be right.
    pub fn travel(
        &self,
        schedule: &Schedule,
        setups: &[Setup],
        first: usize,
        luck: Luck,
        progress: &Progress,
        note: &mut impl FnMut(Range<usize>, &Totals),
    ) -> Result<(), Cancelled> {
        let (trip, last) = (Trip { route: self, schedule, setups, luck, progress }, setups.len() - 1);
        match &self.way {
            Way::Once => note(first..last + 1, &trip.totals(first)?),
            Way::Every => (first..=last).try_for_each(|step| trip.totals(step).map(|it| note(step..step + 1, &it)))?,
            Way::Tally(guards) => trip.tally(first, guards, note)?,
            Way::Bisect => {
                let low = trip.visit(first)?;
                if first == last || self.key == Param::BreakTime && low.totals[Metric::Breaks] == 0.0 {
                    note(first..last + 1, &low.totals);
                } else {
                    let high = trip.visit(last)?;
                    trip.bisect(&low, &high, note)?;
                    note(last..last + 1, &high.totals);
                }
            }
        }
        Ok(())
    }
}

fn raised_guard(setup: &Setup) -> Guard {
    let mut guard = Guard::new(setup.values.for_guard());
    guard.step(true, 0.0);
    guard
}

/// One run on its way along a line.
struct Trip<'a> {
    route: &'a Route,
    schedule: &'a Schedule,
    setups: &'a [Setup],
    luck: Luck<'a>,
    progress: &'a Progress,
}

struct Visit {
    step: usize,
    course: u64,
    totals: Totals,
}

impl<'a> Trip<'a> {
    fn play(&self, step: usize, bout: &mut Bout<impl Observer>) -> Result<(), Cancelled> {
        let phase = |rhythm: Rhythm| match self.luck {
            Luck::Start(start) => rhythm.phase(start),
            Luck::Phase(phase) => phase,
            Luck::None | Luck::Draws(_) => 0,
        };
        let draws = if let Luck::Draws(draws) = self.luck { draws } else { &[] };
        drive(bout, &self.setups[step], self.route.player, phase, draws.iter().copied());
        self.progress.advance(0)
    }

    fn bout<O: Observer>(&self, step: usize, observer: O) -> Bout<'a, O> {
        Bout::new(self.schedule, &self.setups[step], observer)
    }

    fn totals(&self, step: usize) -> Result<Totals, Cancelled> {
        if self.route.ends_at_break {
            return Ok(self.visit(step)?.totals);
        }
        let mut bout = self.bout(step, ());
        self.play(step, &mut bout).map(|()| bout.totals())
    }

    fn visit(&self, step: usize) -> Result<Visit, Cancelled> {
        let mut bout = self.bout(step, Course { ends_at_break: self.route.ends_at_break, ..Course::default() });
        self.play(step, &mut bout)?;
        let totals = bout.totals();
        if self.route.reads_level {
            bout.observer.mix(totals[Metric::LowestMeter].to_bits());
            bout.observer.mix(totals[Metric::FinalMeter].to_bits());
        }
        Ok(Visit { step, course: bout.observer.digest, totals })
    }

    /// Notes the steps from `low` up to just before `high`.
    fn bisect(&self, low: &Visit, high: &Visit, note: &mut impl FnMut(Range<usize>, &Totals)) -> Result<(), Cancelled> {
        if low.course == high.course || low.step + 1 == high.step {
            note(low.step..high.step, &low.totals);
            return Ok(());
        }
        let middle = self.visit(low.step.midpoint(high.step))?;
        self.bisect(low, &middle, note)?;
        self.bisect(&middle, high, note)
    }

    fn tally(
        &self,
        first: usize,
        guards: &[Guard],
        note: &mut impl FnMut(Range<usize>, &Totals),
    ) -> Result<(), Cancelled> {
        let mut bout = self.bout(first, Wounds(Vec::with_capacity(self.schedule.strikes.len())));
        self.play(first, &mut bout)?;
        // A hit that asks nothing of the meter is blocked, and one that asks too much breaks.
        let (reduced, guard_damage) = match self.route.key {
            Param::BreakReduction => (HitOutcome::Broke, f64::MAX),
            _ => (HitOutcome::Blocked, 0.0),
        };
        let Wounds(wounds) = &bout.observer;
        if wounds.iter().all(|wound| wound.outcome != reduced) {
            note(first..guards.len(), &bout.totals());
            return Ok(());
        }
        for (step, &guard) in guards.iter().enumerate().skip(first) {
            let again = |wound: &Wound| {
                let blow = Blow::new(wound.damage).with_guard_damage(guard_damage).with_parryable(false);
                (wound.tick, if wound.outcome == reduced { { guard }.take(blow, true).through } else { wound.through })
            };
            note(step..step + 1, &bout.totals_hurt_by(wounds.iter().map(again)));
        }
        Ok(())
    }
}

/// A digest of how a run went: every change of the button, every rise of the guard and every hit's outcome.
#[derive(Default)]
struct Course {
    digest: u64,
    held: bool,
    ends_at_break: bool,
    has_ended: bool,
}

impl Course {
    #[inline]
    fn mix(&mut self, event: u64) {
        self.digest = (self.digest.rotate_left(29) ^ event).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }
}

impl Observer for Course {
    #[inline]
    fn hit(&mut self, record: HitRecord) {
        self.mix(1 << 32 | record.outcome as u64);
        self.has_ended |= self.ends_at_break && record.outcome == HitOutcome::Broke;
    }

    #[inline]
    fn edges(&mut self, tick: u32, mut edges: Transitions) {
        if edges.next().is_some_and(|edge| edge.from == State::Open) {
            self.mix(3 << 32 | u64::from(tick));
        }
    }

    #[inline]
    fn passed(&mut self, ticks: Range<u32>, held: bool, _before: &Guard, _after: &Guard) {
        if std::mem::replace(&mut self.held, held) != held {
            self.mix(2 << 32 | u64::from(ticks.start));
        }
    }

    #[inline]
    fn has_seen_enough(&self) -> bool {
        self.has_ended
    }
}

/// The hits that can let damage through.
struct Wounds(Vec<Wound>);

struct Wound {
    tick: u32,
    outcome: HitOutcome,
    damage: f64,
    through: f64,
}

impl Observer for Wounds {
    #[inline]
    fn hit(&mut self, HitRecord { strike, outcome, through, .. }: HitRecord) {
        if matches!(outcome, HitOutcome::Unguarded | HitOutcome::Blocked | HitOutcome::Broke) {
            self.0.push(Wound { tick: strike.tick, outcome, damage: strike.damage, through });
        }
    }
}
