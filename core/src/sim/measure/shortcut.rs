//! Takes one run of a script along a value's steps, playing as few of them as give every step's figures.

use std::ops::Range;

use guardsmith_runtime::{Blow, Guard, State, Transitions};

use crate::model::{Habit, Metric, Param, Player};
use crate::sim::{
    Cancelled, Combat, Contender, HitOutcome, HitRecord, Luck, Observer, Progress, Schedule, Setup, Standing, Totals,
};

/// What of a run a figure is worked out from.
#[derive(Clone, Copy, PartialEq)]
enum Basis {
    /// And whether the hero lives to see it.
    FirstBreak,
    Outcomes,
    Damage,
    MeterLevel,
}

fn basis(metric: Metric) -> Basis {
    use Metric::*;
    match metric {
        FirstBreakTime | BreakShare => Basis::FirstBreak,
        Parries | Blocks | Breaks | ParryShare | BreaksPerMinute | WinShare | FightTime | Attempts => Basis::Outcomes,
        DamageThrough | DamageShare | FinalHealth | SurvivalTime | DeathShare => Basis::Damage,
        LowestMeter | FinalMeter => Basis::MeterLevel,
    }
}

/// False where a value can make no difference to a figure of any script, so long as the player keeps one tactic.
fn can_move(key: Param, player: Player, metric: Metric) -> bool {
    match key {
        Param::GuardReduction | Param::BreakReduction => matches!(basis(metric), Basis::Damage | Basis::FirstBreak),
        Param::BreakTime => basis(metric) != Basis::FirstBreak,
        // These two never let go of a raised guard.
        Param::LowerTime => !matches!(player, Player::Turtle | Player::Idle),
        _ => true,
    }
}

/// What chance gave one run.
#[derive(Clone, Copy)]
pub(super) enum Start {
    Drawn(Luck),
    /// One of [`Contender::kinds_of_run`].
    OfKind(u32),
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
    pub habit: Habit,
    /// By step.
    pub contenders: Vec<Contender>,
    setups: Vec<Setup>,
    /// The steps over which the player keeps one tactic.
    stretches: Vec<Range<usize>>,
    key: Param,
    way: Way,
    reads_level: bool,
    ends_at_break: bool,
}

impl Route {
    /// `setups` and `contenders` are by step.
    pub fn new(key: Param, metrics: &[Metric], setups: Vec<Setup>, contenders: Vec<Contender>) -> Self {
        use Param::*;
        let player = contenders[0].player;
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
        let stretches = contenders.chunk_by(|one, next| one.tactic == next.tactic).scan(0, |start, alike| {
            *start += alike.len();
            Some(*start - alike.len()..*start)
        });
        let ends_at_break = metrics.iter().all(|&metric| basis(metric) == Basis::FirstBreak);
        let (habit, stretches) = (setups[0].habit, stretches.collect());
        Self { player, habit, contenders, setups, stretches, key, way, reads_level, ends_at_break }
    }

    /// Tells `note` the totals of every step from `first` on. Only the route's own metrics are sure to be right.
    pub fn travel(
        &self,
        script: &Schedule,
        first: usize,
        start: Start,
        progress: &Progress,
        note: &mut impl FnMut(Range<usize>, &Totals),
    ) -> Result<(), Cancelled> {
        let trip = Trip { route: self, script, start, progress };
        for stretch in self.stretches.iter().filter(|stretch| stretch.end > first) {
            let (first, last) = (stretch.start.max(first), stretch.end - 1);
            match &self.way {
                Way::Once => note(first..last + 1, &trip.totals(first)?),
                Way::Every => {
                    (first..=last).try_for_each(|step| trip.totals(step).map(|it| note(step..step + 1, &it)))?
                }
                Way::Tally(guards) => trip.tally(first, &guards[..=last], note)?,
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
        }
        Ok(())
    }
}

/// One that is past its raise time.
fn raised_guard(setup: &Setup) -> Guard {
    let mut values = setup.values.for_guard();
    values.raise_time = 0.0;
    let mut guard = Guard::new(values);
    guard.step(true, 0.0);
    guard
}

/// One run on its way along a line.
struct Trip<'a> {
    route: &'a Route,
    script: &'a Schedule,
    start: Start,
    progress: &'a Progress,
}

struct Visit {
    step: usize,
    course: u64,
    totals: Totals,
}

impl Trip<'_> {
    fn play<O: Observer>(&self, step: usize, observer: O) -> Result<Combat<Standing, O>, Cancelled> {
        let (setup, contender) = (&self.route.setups[step], &self.route.contenders[step]);
        // Nothing of a script is left to chance.
        let mut combat = Combat::new(self.script, setup, Luck::of_run(0, 0), Standing, observer);
        match self.start {
            Start::Drawn(luck) => contender.play(self.script, &mut combat, luck, None),
            Start::OfKind(kind) => contender.play_kind(self.script, &mut combat, kind),
        }
        self.progress.advance(0).map(|()| combat)
    }

    fn totals(&self, step: usize) -> Result<Totals, Cancelled> {
        if self.route.ends_at_break {
            return Ok(self.visit(step)?.totals);
        }
        Ok(self.play(step, ())?.totals(self.script))
    }

    fn visit(&self, step: usize) -> Result<Visit, Cancelled> {
        let mut combat = self.play(step, Course { ends_at_break: self.route.ends_at_break, ..Course::default() })?;
        let totals = combat.totals(self.script);
        if self.route.reads_level {
            combat.observer.mix(totals[Metric::LowestMeter].to_bits());
            combat.observer.mix(totals[Metric::FinalMeter].to_bits());
        }
        Ok(Visit { step, course: combat.observer.digest, totals })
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
        let combat = self.play(first, Wounds(Vec::with_capacity(self.script.strikes.len())))?;
        // A hit that asks nothing of the meter is blocked, and one that asks too much breaks.
        let (reduced, guard_damage) = match self.route.key {
            Param::BreakReduction => (HitOutcome::Broke, f64::MAX),
            _ => (HitOutcome::Blocked, 0.0),
        };
        let Wounds(wounds) = &combat.observer;
        if wounds.iter().all(|wound| wound.outcome != reduced) {
            note(first..guards.len(), &combat.totals(self.script));
            return Ok(());
        }
        for (step, &guard) in guards.iter().enumerate().skip(first) {
            let again = |wound: &Wound| {
                let blow =
                    Blow::new(wound.damage).with_guard_damage(guard_damage).with_parryable(false).with_chip(wound.chip);
                (wound.tick, if wound.outcome == reduced { { guard }.take(blow, true).through } else { wound.through })
            };
            note(step..step + 1, &combat.totals_hurt_by(self.script, wounds.iter().map(again)));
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
    fn hit(&mut self, record: &HitRecord) {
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
    chip: Option<f64>,
    through: f64,
}

impl Observer for Wounds {
    #[inline]
    fn hit(&mut self, &HitRecord { ref strike, outcome, through, .. }: &HitRecord) {
        if matches!(outcome, HitOutcome::Unguarded | HitOutcome::Blocked | HitOutcome::Broke) {
            self.0.push(Wound { tick: strike.tick, outcome, damage: strike.damage, chip: strike.chip, through });
        }
    }
}
