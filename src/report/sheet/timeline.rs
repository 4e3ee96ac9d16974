//! One run on one time axis: a lane for each move, the hero's deeds, the guard, and everyone's health.

use std::collections::HashSet;
use std::ops::Range;

use super::figure::{Figure, Outline, Point, Scale, axis_number, fitted, joined, thinned};
use super::name;
use crate::model::Fight;
use crate::sim::{Act, FoeTrace, HitOutcome, HitRecord, STATES, Trace, explain};
use crate::units::number::{points, rounded};

const WIDTH: f64 = 960.0;
const ACROSS: Range<f64> = 170.0..944.0;
const LANE: f64 = 19.0;
const PLOT: f64 = 52.0;
const MOST_LANES: usize = 12;
const MOST_FOES: usize = 6;
/// With more hits than this, none is explained, and only those that fit are marked.
const MOST_EXPLAINED: usize = 150;

type Curve = Vec<(u32, f64)>;

struct Timeline<'a> {
    trace: &'a Trace,
    figure: Figure,
    time: Scale,
    /// Where the next row starts.
    top: f64,
}

/// `script` holds the attacks that the run met.
pub fn timeline(script: &Fight, trace: &Trace) -> Figure {
    let lanes = lanes(script, trace);
    let of_foes = |level: fn(&FoeTrace) -> (&Curve, Option<f64>)| {
        let foes = trace.foes.iter().take(MOST_FOES).map(level);
        (foes.clone().map(|foe| foe.0.clone()).collect(), foes.filter_map(|foe| foe.1).fold(0.0, f64::max))
    };
    let plots = [
        ("Meter", "meter", (vec![trace.meter.clone()], trace.full_meter)),
        ("Hero's health", "health", (vec![health(trace)], trace.full_health)),
        ("Enemy's health", "foe", of_foes(|foe| (&foe.health, foe.full_health))),
        ("Enemy's posture", "posture", of_foes(|foe| (&foe.posture, foe.full_posture))),
    ];
    let plots = Vec::from_iter(plots.into_iter().filter(|(.., (_, full))| *full > 0.0));
    let strips = lanes.len() + 1 + usize::from(!trace.deeds.is_empty());
    let bottom = strips as f64 * LANE + plots.len() as f64 * PLOT;
    let figure = Figure::new(WIDTH, bottom + 22.0, format!("The timeline of {}", name(&script.name)));
    let time = Scale { amounts: 0.0..trace.seconds(trace.last_tick + 1), places: ACROSS };
    let mut timeline = Timeline { trace, figure, time, top: 0.0 };
    timeline.time_axis(bottom);
    lanes.iter().for_each(|(title, hits)| timeline.attacks(title, hits));
    timeline.deeds();
    timeline.guard();
    plots.into_iter().for_each(|(title, class, (curves, full))| timeline.plot(title, class, &curves, full));
    timeline.figure
}

/// The hits by move. The last lane takes all moves for which there is no room.
fn lanes<'a>(script: &Fight, trace: &'a Trace) -> Vec<(String, Vec<&'a HitRecord>)> {
    let is_alone = script.attacks.iter().all(|attack| attack.attacker == script.attacks[0].attacker);
    let mut lanes: Vec<(String, Vec<_>)> = Vec::new();
    for hit in &trace.hits {
        let attack = &script.attacks[hit.strike.attack];
        let owner =
            if is_alone || attack.attacker.is_empty() { String::new() } else { format!("{}: ", attack.attacker) };
        let title = name(&(owner + attack.title()));
        match lanes.iter().position(|lane| lane.0 == title) {
            Some(lane) => lanes[lane].1.push(hit),
            None if lanes.len() < MOST_LANES => lanes.push((title, vec![hit])),
            None => {
                lanes[MOST_LANES - 1].0 = "Others".into();
                lanes[MOST_LANES - 1].1.push(hit);
            }
        }
    }
    lanes
}

fn health(trace: &Trace) -> Curve {
    let mut ticks =
        Vec::from_iter(trace.hits.iter().map(|hit| hit.strike.tick).chain(trace.heals.iter().map(|it| it.0)));
    ticks.extend([0, trace.last_tick + 1]);
    ticks.sort_unstable();
    let before = |tick: u32| tick.checked_sub(1).map_or(trace.full_health, |tick| trace.health_after(tick));
    ticks.into_iter().flat_map(|tick| [(tick, before(tick)), (tick, trace.health_after(tick))]).collect()
}

impl Timeline<'_> {
    fn x(&self, tick: u32) -> f64 {
        self.time.at(self.trace.seconds(tick))
    }

    /// Takes the next row and titles it. Returns its middle.
    fn row(&mut self, title: &str, height: f64) -> f64 {
        let middle = self.top + height / 2.0;
        self.top += height;
        self.figure.text("ink", (0.0, middle + 4.0), fitted(title, ACROSS.start - 12.0));
        middle
    }

    fn bars(&mut self, class: &'static str, ticks: impl Iterator<Item = Range<u32>>, y: Range<f64>) {
        let stretches = joined(ticks.map(|ticks| self.x(ticks.start)..self.x(ticks.end)));
        self.figure.shape(class, stretches.into_iter().map(|x| Outline::rectangle(x, y.clone())));
    }

    fn time_axis(&mut self, bottom: f64) {
        for seconds in self.time.marks(12, 1e-3) {
            let x = self.time.at(seconds);
            self.figure.shape("grid", [Outline::line([(x, 0.0), (x, bottom + 4.0)])]);
            self.figure.text("middle", (x, bottom + 17.0), format!("{} s", axis_number(seconds)));
        }
    }

    fn attacks(&mut self, title: &str, hits: &[&HitRecord]) {
        let (y, trace, mut taken) = (self.row(title, LANE), self.trace, HashSet::new());
        let wind_ups = hits.iter().map(|hit| hit.strike.tick.saturating_sub(hit.strike.wind_up)..hit.strike.tick);
        self.bars("wind-up", wind_ups, y - 3.0..y + 3.0);
        for hit in hits {
            let (x, seconds) = (self.x(hit.strike.tick), rounded(trace.seconds(hit.strike.tick), 2));
            let tip = (trace.hits.len() <= MOST_EXPLAINED).then(|| {
                format!(
                    "{} at {seconds} s: {}; {} through",
                    points(hit.strike.damage),
                    explain(trace, hit),
                    points(hit.through)
                )
            });
            if tip.is_some() || taken.insert((x / 10.0) as u32) {
                self.figure.shape_with_tip(hit.outcome.name(), [marker(hit.outcome, (x, y))], tip);
            }
        }
    }

    fn deeds(&mut self) {
        if self.trace.deeds.is_empty() {
            return;
        }
        let (y, deeds) = (self.row("Hero", LANE), &self.trace.deeds);
        for (class, act) in [("dodged", Act::Dodge), ("heal", Act::Heal)] {
            self.bars(class, deeds.iter().filter(|it| it.act == act).map(|it| it.began..it.ends), y - 3.0..y + 3.0);
        }
        self.bars("blow", self.trace.blows.iter().map(|blow| blow.tick..blow.tick + 1), y - 6.0..y + 6.0);
    }

    fn guard(&mut self) {
        let (y, trace) = (self.row("Guard", LANE), self.trace);
        for state in STATES {
            let spans = trace.spans().filter(|span| span.state == state);
            self.bars(state.name(), spans.map(|span| span.ticks), y - 7.0..y + 5.0);
        }
        self.bars("stun", trace.stuns(), y + 6.0..y + 9.0);
    }

    fn plot(&mut self, title: &str, class: &'static str, curves: &[Curve], full: f64) {
        let middle = self.row(title, PLOT);
        let y = Scale { amounts: 0.0..full, places: middle + PLOT / 2.0..middle - PLOT / 2.0 + 10.0 };
        self.figure.shape("axis", [Outline::line([ACROSS.start, ACROSS.end].map(|x| (x, y.at(0.0))))]);
        self.figure.text("end", (ACROSS.start - 6.0, y.at(full) + 5.0), axis_number(full));
        for curve in curves {
            let corners = thinned(curve.iter().map(|&(tick, level)| (self.x(tick), y.at(level))));
            self.figure.shape(class, [Outline::line(corners)]);
        }
    }
}

/// Each outcome has a shape as well as a colour.
fn marker(outcome: HitOutcome, (x, y): Point) -> Outline {
    match outcome {
        HitOutcome::Parried => Outline::polygon([(x, y - 6.0), (x + 6.0, y), (x, y + 6.0), (x - 6.0, y)]),
        HitOutcome::Blocked => Outline::rectangle(x - 4.0..x + 4.0, y - 4.0..y + 4.0),
        HitOutcome::Broke => Outline::polygon([(x, y - 6.0), (x + 6.0, y + 5.0), (x - 6.0, y + 5.0)]),
        HitOutcome::Dodged => Outline::polygon([(x - 5.0, y - 5.0), (x + 6.0, y), (x - 5.0, y + 5.0)]),
        HitOutcome::Unguarded | HitOutcome::Cancelled | HitOutcome::Ignored => Outline::circle((x, y), 4.5),
    }
}
