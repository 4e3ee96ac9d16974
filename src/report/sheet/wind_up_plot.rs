//! The players' model as a picture: the chance to parry against wind-up, with the tuning's moves marked.

use super::figure::{Figure, Outline, Scale, axis_number};
use super::name;
use crate::analysis::fairness::percent;
use crate::analysis::fairness::wind_ups::{Mark, WindUps};
use crate::model::Player;

const MOST_NUMBERED: usize = 8;

pub struct WindUpPlot {
    pub figure: Figure,
    pub players: Vec<Player>,
    /// The moves that are numbered in the picture, the least parried first: each one's title and figures.
    pub hardest: Vec<(String, String)>,
}

impl WindUpPlot {
    pub fn new(found: &WindUps) -> Self {
        let (left, right, top, bottom) = (44.0, 566.0, 18.0, 226.0);
        let x = Scale { amounts: 0.0..found.ticks.last().copied().unwrap_or(1).into(), places: left..right };
        let y = Scale { amounts: 0.0..1.0, places: bottom..top };
        let mut figure = Figure::new(580.0, 266.0, "The chance to parry against wind-up".into());
        for share in y.marks(5, 0.01) {
            figure.shape("grid", [Outline::line([(left, y.at(share)), (right, y.at(share))])]);
            figure.text("end", (left - 6.0, y.at(share) + 4.0), percent(share));
        }
        for ticks in x.marks(8, 1.0) {
            figure.text("middle", (x.at(ticks), bottom + 18.0), axis_number(ticks) + " f");
        }
        figure.text(
            "middle",
            (left.midpoint(right), bottom + 36.0),
            "Wind-up; longer ones are drawn at the right edge",
        );
        for curve in &found.curves {
            let points = found.ticks.iter().zip(&curve.parried);
            figure.shape(
                curve.player.name(),
                [Outline::line(points.map(|(&at, &share)| (x.at(at.into()), y.at(share))))],
            );
        }
        let mut marks = Vec::from_iter(&found.marks);
        marks.sort_by(|one, other| one.parried.total_cmp(&other.parried));
        let mut numbered: Vec<(f64, f64)> = Vec::new();
        for (index, mark) in marks.iter().enumerate() {
            let centre = (x.at(mark.ticks.into()), y.at(mark.parried));
            let tip = format!("{}: {}", name(&mark.title), figures(mark));
            figure.shape_with_tip("knob", [Outline::circle(centre, 4.5)], Some(tip));
            let has_room = numbered.iter().all(|other| (other.0 - centre.0).hypot(other.1 - centre.1) > 8.0);
            if index < MOST_NUMBERED && has_room {
                figure.text("middle ink", (centre.0, centre.1 - 8.0), (index + 1).to_string());
                numbered.push(centre);
            }
        }
        Self {
            figure,
            players: found.curves.iter().map(|curve| curve.player).collect(),
            hardest: marks.iter().take(MOST_NUMBERED).map(|mark| (name(&mark.title), figures(mark))).collect(),
        }
    }
}

fn figures(mark: &Mark) -> String {
    let note = if mark.note.is_empty() { String::new() } else { format!("; {}", mark.note) };
    format!("{} f, {} parried{note}", mark.ticks, percent(mark.parried))
}
