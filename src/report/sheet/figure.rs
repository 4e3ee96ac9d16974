//! Drawings as lists of marks, which one template turns into SVG. Colours and type come from the style sheet.

use std::ops::Range;

use askama::Template;

use crate::units::number::{rounded, tidy};

pub type Point = (f64, f64);

#[derive(Template)]
#[template(path = "figure.html")]
pub struct Figure {
    width: f64,
    height: f64,
    /// What a screen reader says in its place.
    label: String,
    marks: Vec<Mark>,
}

/// Its template has escaped whatever it holds.
impl askama::filters::HtmlSafe for Figure {}

enum Mark {
    Shape { class: &'static str, outline: String, tip: Option<String> },
    Text { class: &'static str, x: String, y: String, text: String },
}

impl Figure {
    pub fn new(width: f64, height: f64, label: String) -> Self {
        Self { width, height, label, marks: Vec::new() }
    }

    pub fn shape(&mut self, class: &'static str, outline: impl IntoIterator<Item = Outline>) {
        self.shape_with_tip(class, outline, None);
    }

    /// The tip shows on hover.
    pub fn shape_with_tip(
        &mut self,
        class: &'static str,
        parts: impl IntoIterator<Item = Outline>,
        tip: Option<String>,
    ) {
        let outline: String = parts.into_iter().map(|part| part.0).collect();
        if !outline.is_empty() {
            self.marks.push(Mark::Shape { class, outline, tip });
        }
    }

    pub fn text(&mut self, class: &'static str, (x, y): Point, text: impl Into<String>) {
        self.marks.push(Mark::Text { class, x: short(x), y: short(y), text: text.into() });
    }
}

/// A piece of SVG path data.
pub struct Outline(String);

impl Outline {
    pub fn rectangle(x: Range<f64>, y: Range<f64>) -> Self {
        let [left, right, top, bottom] = [x.start, x.end, y.start, y.end].map(short);
        Self(format!("M{left} {top}H{right}V{bottom}H{left}z"))
    }

    pub fn line(points: impl IntoIterator<Item = Point>) -> Self {
        let mut corners: Vec<_> = points.into_iter().map(|(x, y)| format!("{} {}", short(x), short(y))).collect();
        corners.dedup();
        Self(if corners.len() < 2 { String::new() } else { format!("M{}", corners.join(" ")) })
    }

    pub fn polygon(points: impl IntoIterator<Item = Point>) -> Self {
        let Self(line) = Self::line(points);
        Self(if line.is_empty() { line } else { line + "z" })
    }

    pub fn circle((x, y): Point, radius: f64) -> Self {
        let [left, y, radius, across] = [x - radius, y, radius, 2.0 * radius].map(short);
        Self(format!("M{left} {y}a{radius} {radius} 0 1 0 {across} 0a{radius} {radius} 0 1 0 -{across} 0z"))
    }
}

fn short(coordinate: f64) -> String {
    rounded(coordinate, 1)
}

/// From amounts to coordinates.
#[derive(Clone)]
pub struct Scale {
    pub amounts: Range<f64>,
    pub places: Range<f64>,
}

impl Scale {
    /// An amount beyond either end is placed on that end.
    pub fn at(&self, amount: f64) -> f64 {
        let part = (amount - self.amounts.start) / self.width();
        self.places.start + part.clamp(0.0, 1.0) * (self.places.end - self.places.start)
    }

    fn width(&self) -> f64 {
        (self.amounts.end - self.amounts.start).max(1e-9)
    }

    /// Round amounts, at most `most` gaps apart, none closer together than `finest`.
    pub fn marks(&self, most: u32, finest: f64) -> impl Iterator<Item = f64> + use<> {
        let rough = (self.width() / f64::from(most)).max(finest);
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= rough * 0.999);
        let step = step.unwrap_or(10.0 * power);
        let (first, end) = ((self.amounts.start / step - 1e-6).ceil(), self.amounts.end + step * 1e-6);
        (0..=most).map(move |index| tidy((first + f64::from(index)) * step)).take_while(move |&mark| mark <= end)
    }
}

/// An amount on an axis, where there is room for a few digits only.
pub fn axis_number(amount: f64) -> String {
    if amount.abs() < 1e5 { rounded(amount, 4) } else { format!("{amount:.1e}") }
}

/// A curve that runs left to right, with only its highest and lowest point in each column where it is crowded.
pub fn thinned(points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    const COLUMN: f64 = 2.0;
    let points: Vec<Point> = points.into_iter().collect();
    let mut kept = Vec::new();
    for column in points.chunk_by(|one, next| (one.0 / COLUMN).floor() == (next.0 / COLUMN).floor()) {
        let by_height = |one: &usize, other: &usize| column[*one].1.total_cmp(&column[*other].1);
        let (all, last) = (0..column.len(), column.len() - 1);
        let mut picks = vec![0, all.clone().min_by(by_height).unwrap_or(0), all.max_by(by_height).unwrap_or(0), last];
        picks.sort_unstable();
        picks.dedup();
        kept.extend(picks.into_iter().map(|index| column[index]));
    }
    kept
}

/// Stretches along an axis, each wide enough to see, with those too close to tell apart joined.
pub fn joined(stretches: impl IntoIterator<Item = Range<f64>>) -> Vec<Range<f64>> {
    let mut stretches: Vec<_> = stretches.into_iter().map(|it| it.start..it.end.max(it.start + 1.0)).collect();
    stretches.sort_by(|one, other| one.start.total_cmp(&other.start));
    stretches.dedup_by(|next, kept| {
        let touches = next.start < kept.end + 1.0;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    stretches
}

/// About how wide small type sets `text`.
pub fn text_width(text: &str) -> f64 {
    let width = |letter: char| match letter {
        'M' | 'W' | 'm' | 'w' | '@' | '%' => 11.5,
        'A'..='Z' | '&' | '<' | '>' | '#' => 8.5,
        _ if letter < '\u{1100}' => 6.6,
        _ => 13.0,
    };
    text.chars().map(width).sum()
}

/// As much of someone's text as fits in `room`.
pub fn fitted(text: &str, room: f64) -> String {
    let cut = |letters| crate::report::text::clipped(text, letters);
    let longest = (room / 6.0) as usize;
    (1..=longest).rev().map(cut).find(|text| text_width(text) <= room).unwrap_or_else(|| cut(0))
}
