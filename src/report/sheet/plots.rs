//! The two small plots: a slider's band, and the win share by attempt.

use super::figure::{Figure, Outline, Scale};
use crate::analysis::Sweep;
use crate::analysis::fairness::{Fairness, percent};

/// The slider, with the stretches on which the fewest things fail, its knob and the baseline's.
pub fn band(sweep: &Sweep, amount: Option<f64>, was: Option<f64>) -> Figure {
    let mut figure = Figure::new(200.0, 16.0, format!("Where {} passes", super::name(&sweep.key.title())));
    let amounts = sweep.steps.iter().map(|step| step.value).chain(was);
    let (least, most) = amounts.fold((0.0_f64, 0.0_f64), |(least, most), it| (least.min(it), most.max(it)));
    let (x, (fewest, ranges)) = (Scale { amounts: least..most, places: 7.0..193.0 }, sweep.least_failing());
    let bar = |from, to| Outline::rectangle(x.at(from) - 1.0..x.at(to) + 1.0, 4.0..12.0);
    figure.shape("track", [bar(least, most)]);
    figure.shape(if fewest == 0 { "passing" } else { "nearly" }, ranges.iter().map(|range| bar(range.from, range.to)));
    let dot = |amount| Outline::circle((x.at(amount), 8.0), 5.5);
    figure.shape("ring", was.map(dot));
    figure.shape("knob", amount.map(dot));
    figure
}

/// Of those players who learn, each for `attempts` attempts.
pub fn learning(fares: &[Fairness], attempts: u32) -> Figure {
    let mut figure = Figure::new(360.0, 150.0, "The share who win on each attempt".into());
    let x = Scale { amounts: 1.0..attempts.into(), places: 40.0..290.0 };
    let y = Scale { amounts: 0.0..1.0, places: 116.0..8.0 };
    for share in [0.0, 0.5, 1.0] {
        figure.shape("grid", [Outline::line([x.places.start, x.places.end].map(|x| (x, y.at(share))))]);
        figure.text("end", (34.0, y.at(share) + 4.0), percent(share));
    }
    for attempt in x.marks(4, 1.0).chain([1.0]) {
        figure.text("middle", (x.at(attempt), 132.0), attempt.to_string());
    }
    figure.text("middle", (165.0, 147.0), "Wins, by attempt");
    let mut ends = Vec::from_iter(fares.iter().filter_map(|fare| Some((fare, y.at(*fare.learning.last()?) + 4.0))));
    ends.sort_by(|one, other| one.1.total_cmp(&other.1));
    // Labels keep a line apart, and stay above the axis.
    let mut free = 0.0_f64;
    for (index, &(fare, end)) in ends.iter().enumerate() {
        let curve = (1..).zip(&fare.learning).map(|(attempt, &wins)| (x.at(attempt.into()), y.at(wins)));
        figure.shape(fare.player.name(), [Outline::line(curve)]);
        free = end.min(120.0 - 13.0 * (ends.len() - 1 - index) as f64).max(free + 13.0);
        figure.text(fare.player.name(), (295.0, free), fare.player.title().trim_end_matches(" player"));
    }
    figure
}
