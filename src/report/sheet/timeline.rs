//! One run on one time axis: attacks, button, states, meter and damage. Its size is bounded by its width.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter::once;
use std::ops::Range;

use super::figure::{Figure, Outline, Point, Scale, axis_number, fitted, joined, text_width, thinned};
use super::harm::badge;
use super::name;
use crate::analysis::changed_hits;
use crate::model::{Attack, Fight, Swing};
use crate::sim::{HitOutcome, HitRecord, STATES, Trace, explain};
use crate::units::number::{points, rounded};

const WIDTH: f64 = 960.0;
const ACROSS: Range<f64> = 112.0..936.0;
const LANE: f64 = 34.0;
const STRIP: f64 = 22.0;
const PLOT: f64 = 76.0;
const MOST_LANES: usize = 5;
/// With more hits than this, none is labelled or explained.
const MOST_EXPLAINED: usize = 80;
const MOST_SPANS: usize = 500;

struct Timeline<'a> {
    fight: &'a Fight,
    trace: &'a Trace,
    figure: Figure,
    time: Scale,
    /// Where the next row starts.
    top: f64,
}

/// `ghost` is the same run under the baseline.
pub fn timeline(fight: &Fight, trace: &Trace, ghost: Option<&Trace>) -> Figure {
    let lanes = lanes(fight, trace);
    let bottom = lanes.len() as f64 * LANE + 2.0 * (STRIP + PLOT);
    let figure = Figure::new(WIDTH, bottom + 22.0, format!("The timeline of {}", name(&fight.name)));
    let time = Scale { amounts: 0.0..trace.seconds(trace.last_tick + 1), places: ACROSS };
    let mut timeline = Timeline { fight, trace, figure, time, top: 0.0 };
    timeline.time_axis(bottom);
    let changed = ghost.map(|ghost| changed_hits(ghost, trace)).unwrap_or_default();
    for (attacker, hits) in &lanes {
        timeline.attacks(attacker, hits, &changed);
    }
    timeline.button();
    timeline.states();
    timeline.meter(ghost);
    timeline.damage(ghost);
    timeline.figure
}

/// The hits by attacker. The last lane takes all attackers for whom there is no room.
fn lanes<'a>(fight: &'a Fight, trace: &'a Trace) -> Vec<(&'a str, Vec<&'a HitRecord>)> {
    let mut lanes: Vec<(&str, Vec<_>)> = Vec::new();
    for hit in &trace.hits {
        let attacker = fight.attacks[hit.strike.attack].attacker.as_str();
        match lanes.iter().position(|lane| lane.0 == attacker) {
            Some(lane) => lanes[lane].1.push(hit),
            None if lanes.len() < MOST_LANES => lanes.push((attacker, vec![hit])),
            None => {
                lanes[MOST_LANES - 1].0 = "Others";
                lanes[MOST_LANES - 1].1.push(hit);
            }
        }
    }
    lanes.sort_by_key(|lane| (lane.0 == "Others", lane.0));
    lanes
}

impl Timeline<'_> {
    fn x(&self, tick: u32) -> f64 {
        self.time.at(self.trace.seconds(tick))
    }

    /// Takes the next row, and titles it at `title_drop` below its top.
    fn row(&mut self, title: &str, height: f64, title_drop: f64) -> f64 {
        let top = self.top;
        self.top += height;
        self.figure.text("start ink", (0.0, top + title_drop), fitted(title, ACROSS.start - 12.0));
        top
    }

    fn bars(&mut self, class: &'static str, stretches: Vec<Range<f64>>, y: Range<f64>) {
        self.figure.shape(class, stretches.into_iter().map(|x| Outline::rectangle(x, y.clone())));
    }

    fn time_axis(&mut self, bottom: f64) {
        for seconds in self.time.marks(12, 1e-3) {
            let x = self.time.at(seconds);
            self.figure.shape("grid", [Outline::line([(x, 0.0), (x, bottom + 4.0)])]);
            self.figure.text("middle", (x, bottom + 17.0), format!("{} s", axis_number(seconds)));
        }
    }

    fn attacks(&mut self, attacker: &str, hits: &[&HitRecord], changed: &HashMap<usize, HitOutcome>) {
        let top = self.row(if attacker.is_empty() { "Attacks" } else { attacker }, LANE, 27.0);
        // From the first hit, given the time to the last.
        type Phase = fn(&Swing, f64) -> (f64, f64);
        let phases: [(&str, Phase); 3] = [
            ("recovery", |swing, flurry| (flurry + swing.active, flurry + swing.active + swing.recovery)),
            ("startup", |swing, _| (-swing.startup, 0.0)),
            ("active", |swing, flurry| (0.0, flurry + swing.active)),
        ];
        for (class, phase) in phases {
            let stretch = |hit: &&HitRecord| {
                let (swing, lands) = (&self.attack(hit).swing, self.trace.seconds(hit.strike.tick));
                let (from, to) = phase(swing, self.trace.seconds(swing.flurry_ticks(self.trace.rate)));
                self.time.at(lands + from)..self.time.at(lands + to)
            };
            self.bars(
                class,
                joined(hits.iter().filter(|hit| hit.strike.part == 0).map(stretch)),
                top + 18.0..top + 28.0,
            );
        }
        if self.trace.hits.len() <= MOST_EXPLAINED {
            self.explained_hits(hits, changed, top);
        } else {
            self.crowded_hits(hits, top + 23.0);
        }
    }

    fn attack(&self, hit: &HitRecord) -> &Attack {
        &self.fight.attacks[hit.strike.attack]
    }

    fn explained_hits(&mut self, hits: &[&HitRecord], changed: &HashMap<usize, HitOutcome>, top: f64) {
        let mut free_from = ACROSS.start - 20.0;
        for (index, hit) in hits.iter().enumerate() {
            let (attack, centre) = (self.attack(hit), (self.x(hit.strike.tick), top + 23.0));
            let (mut title, damage) = (name(attack.title()), axis_number(hit.strike.damage));
            let (is_first, badge) = (hit.strike.part == 0, badge(&attack.swing));
            if !is_first {
                title += &format!(", hit {},", hit.strike.part + 1);
            }
            let (seconds, why) = (rounded(self.trace.seconds(hit.strike.tick), 2), explain(self.trace, hit));
            let mut tip = format!("{title} {damage} at {seconds} s: {why}; {} through", points(hit.through));
            if let Some(earlier) = changed.get(&hit.strike.attack).filter(|_| is_first) {
                tip += &format!(" (baseline: {})", earlier.name());
                self.figure.shape("ring", [Outline::circle(centre, 9.5)]);
            }
            self.figure.shape_with_tip(hit.outcome.name(), [marker(hit.outcome, centre)], Some(tip));

            // A label leaves the next hit room for its damage at least.
            let next = hits.get(index + 1).map_or(WIDTH, |next| self.x(next.strike.tick) - 14.0);
            let room = 2.0 * (centre.0 - free_from).min(next - centre.0);
            let badge = badge.filter(|_| is_first);
            let inset = if badge.is_some() { 14.0 } else { 0.0 };
            let labels =
                [format!("{} {damage}", fitted(&title, 140.0)), damage].into_iter().skip(usize::from(!is_first));
            let label = labels.into_iter().find(|label| text_width(label) + inset <= room);
            let half = (label.as_deref().map_or(0.0, text_width) + inset) / 2.0;
            if let Some(class) = badge {
                self.figure.shape_with_tip(
                    class,
                    badge_outline(class, (centre.0 - half + 7.0, top + 8.0)),
                    Some(class.into()),
                );
            }
            if let Some(label) = label {
                self.figure.text("middle", (centre.0 + inset / 2.0, top + 12.0), label);
            }
            if half > 0.0 {
                free_from = centre.0 + half + 4.0;
            }
        }
    }

    fn crowded_hits(&mut self, hits: &[&HitRecord], y: f64) {
        const COLUMN: f64 = 10.0;
        let mut taken = HashSet::new();
        let mut by_outcome: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for hit in hits {
            let x = self.x(hit.strike.tick);
            if taken.insert((x / COLUMN) as u32) {
                by_outcome.entry(hit.outcome.name()).or_default().push(marker(hit.outcome, (x, y)));
            }
        }
        for (class, markers) in by_outcome {
            self.figure.shape(class, markers);
        }
    }

    fn button(&mut self) {
        let top = self.row("Button", STRIP, 16.0);
        let holds = joined(self.trace.holds.iter().map(|hold| self.x(hold.start)..self.x(hold.end)));
        self.bars("held", holds, top + 8.0..top + 16.0);
    }

    fn states(&mut self) {
        let top = self.row("State", STRIP, 16.0) + 4.0;
        if self.trace.edges.len() > MOST_SPANS {
            return self.state_shares(top..top + 16.0);
        }
        for state in STATES {
            let spans = self.trace.spans().filter(|span| span.state == state);
            let stretches = spans.map(|span| self.x(span.ticks.start)..self.x(span.ticks.end)).collect();
            self.bars(state.name(), stretches, top..top + 16.0);
        }
    }

    /// Where states are too brief to see, each column stacks their shares of its time.
    fn state_shares(&mut self, y: Range<f64>) {
        const COLUMNS: u32 = 100;
        let start = |column: u32| (self.trace.last_tick + 1) * column / COLUMNS;
        let mut spans = self.trace.spans().peekable();
        let mut stacks = STATES.map(|_| Vec::new());
        for column in (0..COLUMNS).map(|column| start(column)..start(column + 1)).filter(|ticks| !ticks.is_empty()) {
            let mut inside = Vec::from_iter(std::iter::from_fn(|| spans.next_if(|span| span.ticks.end <= column.end)));
            inside.extend(spans.peek().cloned());
            let mut top = y.start;
            for (state, stack) in STATES.into_iter().zip(&mut stacks) {
                let overlaps = inside.iter().filter(|span| span.state == state);
                let ticks = overlaps.map(|it| (it.ticks.start.max(column.start)..it.ticks.end.min(column.end)).len());
                let height = (y.end - y.start) * ticks.sum::<usize>() as f64 / column.len() as f64;
                if height > 0.0 {
                    stack.push(Outline::rectangle(self.x(column.start)..self.x(column.end), top..top + height));
                }
                top += height;
            }
        }
        for (state, stack) in STATES.into_iter().zip(stacks) {
            self.figure.shape(state.name(), stack);
        }
    }

    /// Takes a row for a plot from 0 to `most`.
    fn plot(&mut self, title: &str, most: f64) -> Scale {
        let top = self.row(title, PLOT, 48.0);
        let y = Scale { amounts: 0.0..most, places: top + PLOT..top + 14.0 };
        let level = |amount| Outline::line([ACROSS.start, ACROSS.end].map(|x| (x, y.at(amount))));
        self.figure.shape("grid", [level(most)]);
        self.figure.shape("axis", [level(0.0)]);
        self.figure.text("end", (ACROSS.start - 6.0, y.at(0.0)), "0");
        let top_amount = if most < 10.0 { most } else { most.round() };
        self.figure.text("end", (ACROSS.start - 6.0, y.at(most) + 6.0), axis_number(top_amount));
        y
    }

    fn meter(&mut self, ghost: Option<&Trace>) {
        let y = self.plot("Meter", self.trace.full_meter.max(ghost.map_or(0.0, |ghost| ghost.full_meter)));
        let curve = |trace: &Trace| {
            thinned(trace.meter.iter().map(|&(tick, level)| (self.time.at(trace.seconds(tick)), y.at(level))))
        };
        let (level, earlier) = (curve(self.trace), ghost.map(curve));
        let floor = [ACROSS.end, ACROSS.start].map(|x| (x, y.at(0.0)));
        self.figure.shape("meter-area", [Outline::polygon(level.iter().copied().chain(floor))]);
        self.figure.shape("ghost", earlier.map(Outline::line));
        self.figure.shape("meter", [Outline::line(level)]);
    }

    fn damage(&mut self, ghost: Option<&Trace>) {
        let total = |trace: &Trace| trace.hits.last().map_or(0.0, |hit| hit.total_through);
        let y = self.plot("Damage", self.trace.full_health.max(total(self.trace)).max(ghost.map_or(0.0, total)));
        let mut tallest: BTreeMap<u32, f64> = BTreeMap::new();
        for hit in self.trace.hits.iter().filter(|hit| hit.through > 0.0) {
            let through = tallest.entry((self.x(hit.strike.tick) / 2.0).round() as u32).or_default();
            *through = through.max(hit.through);
        }
        let bar = |(column, through): (u32, f64)| {
            let x = 2.0 * f64::from(column);
            Outline::rectangle(x - 2.0..x + 2.0, y.at(through).min(y.at(0.0) - 1.0)..y.at(0.0))
        };
        self.figure.shape("through", tallest.into_iter().map(bar));
        let earlier = ghost.map(|ghost| self.stairs(ghost, &y, 0.0, |hit| hit.total_through));
        self.figure.shape("ghost", earlier);
        self.figure.shape("health", [self.stairs(self.trace, &y, self.trace.full_health, |hit| hit.health)]);
        self.figure.shape("total", [self.stairs(self.trace, &y, 0.0, |hit| hit.total_through)]);
    }

    /// A level that starts at `level` and changes only at hits.
    fn stairs(&self, trace: &Trace, y: &Scale, mut level: f64, after: fn(&HitRecord) -> f64) -> Outline {
        let mut corners = vec![(ACROSS.start, level)];
        for hit in &trace.hits {
            if after(hit) != level {
                let x = self.time.at(trace.seconds(hit.strike.tick));
                corners.extend([(x, level), (x, after(hit))]);
                level = after(hit);
            }
        }
        Outline::line(thinned(corners.into_iter().chain(once((ACROSS.end, level))).map(|(x, level)| (x, y.at(level)))))
    }
}

/// As in the window: a filled diamond for an unblockable, and a ring with a slash for an unparryable.
fn badge_outline(class: &str, (x, y): Point) -> Vec<Outline> {
    match class {
        "unblockable" => vec![Outline::polygon([(x, y - 5.5), (x + 5.5, y), (x, y + 5.5), (x - 5.5, y)])],
        _ => vec![Outline::circle((x, y), 4.5), Outline::line([(x - 3.2, y + 3.2), (x + 3.2, y - 3.2)])],
    }
}

/// Each outcome has a shape as well as a colour.
fn marker(outcome: HitOutcome, (x, y): Point) -> Outline {
    match outcome {
        HitOutcome::Parried => Outline::polygon([(x, y - 7.0), (x + 7.0, y), (x, y + 7.0), (x - 7.0, y)]),
        HitOutcome::Blocked => Outline::rectangle(x - 5.0..x + 5.0, y - 5.0..y + 5.0),
        HitOutcome::Broke => Outline::polygon([(x, y - 7.0), (x + 7.0, y + 6.0), (x - 7.0, y + 6.0)]),
        HitOutcome::Dodged => Outline::polygon([(x - 6.0, y - 6.0), (x + 7.0, y), (x - 6.0, y + 6.0)]),
        HitOutcome::Unguarded | HitOutcome::Cancelled | HitOutcome::Ignored => Outline::circle((x, y), 5.0),
    }
}
