//! What the arena says: each blow's outcome, how the round stands, and how it ended.

use eframe::egui::{Align2, Color32, Rect, vec2};

use super::{Floor, parts};
use crate::arena::{BODY, Ending, Impact, Struck};
use crate::editor::{LiveRound, RoundStatus};
use crate::model::Metric;
use crate::sim::HitOutcome;
use crate::ui::theme;
use crate::ui::widgets::{self, marks};
use crate::units::number::{counted, points, rounded};

/// How long a blow's words stay, in seconds of the fight.
const PLAYER_TIME: f32 = 1.5;
const OPPONENT_TIME: f32 = 0.5;
const KEYS: &str = "WASD move · Space or right click guard · J or click light · K or E heavy · L or Shift dodge";

pub fn impacts(floor: &Floor) {
    let recent = floor.round.impacts.iter().rev().take_while(|impact| floor.seconds_since(impact.tick) < PLAYER_TIME);
    let mut has_told_player = false;
    for impact in recent {
        let (age, palette) = (floor.seconds_since(impact.tick), floor.palette);
        let is_latest =
            !matches!(impact.struck, Struck::Opponent(..)) && !std::mem::replace(&mut has_told_player, true);
        match impact.struck {
            Struck::Air if is_latest => label(floor, "Dodged".into(), String::new(), palette.baseline),
            Struck::Air => {}
            Struck::Player(landed) => {
                let Some((hit, _, cause)) = floor.live.explained(landed) else { continue };
                contact(floor, impact, hit.outcome, age);
                if let Some(title) = parts::verdict(hit.outcome, hit.through).filter(|_| is_latest) {
                    let detail = if floor.is_blind { String::new() } else { parts::detail(hit, cause) };
                    label(floor, title, detail, palette.outcome(hit.outcome));
                }
            }
            Struck::Opponent(_, hit) if age < OPPONENT_TIME => {
                let outcome = HitOutcome::from(hit.outcome);
                if outcome != HitOutcome::Unguarded {
                    contact(floor, impact, outcome, age);
                }
                let (words, colour) = match outcome {
                    HitOutcome::Unguarded => (format!("−{}", points(hit.through)), palette.strong),
                    _ => (parts::verdict(outcome, hit.through).unwrap_or_default(), palette.outcome(outcome)),
                };
                let rise = BODY as f32 * floor.scale * 2.1 + if floor.is_still { 0.0 } else { age * 30.0 };
                let above = floor.at(impact.at) - vec2(0.0, rise);
                floor.painter.text(above, Align2::CENTER_BOTTOM, words, theme::bold(12.0), colour);
            }
            Struck::Opponent(..) => {}
        }
    }
}

fn contact(floor: &Floor, impact: &Impact, outcome: HitOutcome, age: f32) {
    if age < parts::SPARK_TIME {
        let at = floor.at(impact.at + impact.from * (BODY * 1.4));
        marks::outcome(&floor.painter, at, floor.scale * 0.2, outcome, floor.palette.outcome(outcome));
        if !floor.is_still {
            parts::sparks(&floor.painter, floor.palette, (at, floor.scale * 2.6), outcome, impact.tick, age);
        }
    }
}

/// At the top of the floor, as beside the player it would hide the next wind-up.
fn label(floor: &Floor, title: String, detail: String, colour: Color32) {
    let (painter, ink) = (&floor.painter, floor.palette.strong);
    let gap = if detail.is_empty() { 0.0 } else { 10.0 };
    let title = painter.layout_no_wrap(title, theme::bold(15.0), colour);
    let detail = widgets::fitted(painter, detail, theme::body(), ink, floor.rect.width() - title.size().x - 40.0);
    let size = vec2(title.size().x + gap + detail.size().x, title.size().y);
    let line = Rect::from_center_size(floor.rect.center_top() + vec2(0.0, 22.0), size);
    painter.rect_filled(line.expand2(vec2(10.0, 5.0)), 6, floor.palette.tint(colour).gamma_multiply(0.85));
    painter.galley(line.right_center() - vec2(detail.size().x, detail.size().y / 2.0), detail, ink);
    painter.galley(line.min, title, colour);
}

pub fn status(floor: &Floor, stage: Rect) {
    let (round, ink) = (floor.round, floor.palette.weak);
    let score = match round.endless {
        true => format!("{} felled · pace {}%", round.felled, rounded(round.ramp().0 * 100.0, 0)),
        false => format!("{} of {} felled", round.felled, round.opponents.len()),
    };
    let words = format!("Order {} · {score} · {} s", u64::from(round.order) + 1, round.seconds().floor());
    floor.painter.text(stage.right_top() + vec2(-12.0, 16.0), Align2::RIGHT_CENTER, words, theme::small(), ink);
    let under = (stage.center_bottom() - vec2(0.0, parts::GAUGES_HEIGHT + 10.0), Align2::CENTER_CENTER);
    widgets::paint_fitted(&floor.painter, under, KEYS, theme::small(), ink, stage.width() - 16.0);
}

/// A title and some lines, for a round that is not under way.
pub fn card(live: &LiveRound, is_blind: bool) -> Option<(String, String)> {
    let (round, totals) = (&live.round, live.trace().totals);
    let (title, lines) = match (round.ending, live.status) {
        (None, RoundStatus::Running) => return None,
        (None, RoundStatus::Ready) => return Some((round.arena.fight.name.clone(), "Press Space to start".into())),
        (None, RoundStatus::Paused) => return Some(("Paused".into(), "Press Space to go on".into())),
        (Some((Ending::Died, _)), _) => {
            let (_, attack, cause) = live.explained(round.landed.len() - 1)?;
            parts::killed_by(attack, (!is_blind).then_some(cause))
        }
        (Some((ending, _)), _) => {
            let parries = match totals[Metric::Parries] as usize {
                1 => "1 parry".into(),
                count => format!("{count} parries"),
            };
            let blocks = counted(totals[Metric::Blocks] as usize, "block");
            let figures = format!("{} health left · {parries} · {blocks}", rounded(round.player.health, 0));
            (if ending == Ending::Won { "You won" } else { "Out of time" }.into(), figures)
        }
    };
    let last = if is_blind { "X for the other side" } else { "Enter to keep" };
    Some((title, format!("{lines}\nR to retry · P for a new order · {last}")))
}
