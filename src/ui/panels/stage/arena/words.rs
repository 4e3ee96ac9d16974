//! What the arena says: each blow's outcome, how the round stands, and how it ended.

use eframe::egui::{Align2, Color32, Rect, vec2};

use super::{Floor, parts};
use crate::editor::{LiveRound, RoundStatus, Session};
use crate::sim::arena::{BODY, Impact, Struck};
use crate::sim::{Act, Ending, HitOutcome, explain};
use crate::ui::theme;
use crate::ui::widgets::{self, marks};
use crate::units::number::{counted, points, rounded};

/// How long a blow's words stay, in seconds of the fight.
const PLAYER_TIME: f32 = 1.5;
const OPPONENT_TIME: f32 = 0.5;
const KEYS: [(Act, &str); 4] = [
    (Act::Light, "J or click light"),
    (Act::Heavy, "K or E heavy"),
    (Act::Dodge, "L or Shift dodge"),
    (Act::Heal, "H heal"),
];

pub fn impacts(floor: &Floor) {
    let recent = floor
        .round
        .combat
        .stage
        .impacts
        .iter()
        .rev()
        .take_while(|impact| floor.seconds_since(impact.tick) < PLAYER_TIME);
    let mut has_told_player = false;
    for impact in recent {
        let (age, palette) = (floor.seconds_since(impact.tick), floor.palette);
        let is_latest = !matches!(impact.struck, Struck::Foe(_)) && !std::mem::replace(&mut has_told_player, true);
        match impact.struck {
            Struck::Hero { .. } => {
                let Some(hit) = floor.round.hit_of(impact) else { continue };
                if hit.outcome != HitOutcome::Dodged {
                    contact(floor, impact, hit.outcome, age);
                }
                let through = if floor.is_blind { 0.0 } else { hit.through };
                if let Some(title) = parts::verdict(hit.outcome, through).filter(|_| is_latest) {
                    let cause = explain(floor.round.trace(), hit);
                    let detail = if floor.is_blind { String::new() } else { parts::detail(hit, cause) };
                    label(floor, title, detail, palette.outcome(hit.outcome));
                }
            }
            Struck::Foe(foe) if age < OPPONENT_TIME => {
                let mut blows = floor.round.trace().blows.iter().rev();
                let Some(blow) = blows.find(|blow| (blow.tick, blow.foe) == (impact.tick, foe)) else { continue };
                if blow.outcome != HitOutcome::Unguarded {
                    contact(floor, impact, blow.outcome, age);
                }
                let damage = if floor.is_blind { 0.0 } else { blow.damage };
                let (words, colour) = match blow.outcome {
                    HitOutcome::Unguarded if damage > 0.0 => (format!("−{}", points(damage)), palette.strong),
                    outcome => (parts::verdict(outcome, damage).unwrap_or_default(), palette.outcome(outcome)),
                };
                let rise = BODY as f32 * floor.scale * 2.1 + if floor.is_still { 0.0 } else { age * 30.0 };
                let above = floor.at(impact.at) - vec2(0.0, rise);
                floor.painter.text(above, Align2::CENTER_BOTTOM, words, theme::bold(12.0), colour);
            }
            Struck::Foe(_) => {}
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
    let (kit, foes) = (&round.laid_out.kit, &round.combat.foes);
    let felled = foes.iter().filter(|foe| !foe.is_standing()).count();
    let parts = [
        (foes.len() > 1 && round.laid_out.can_be_won).then(|| format!("{felled} of {} felled", foes.len())),
        kit.timing(Act::Heal).map(|_| counted(round.combat.hero.heals as usize, "heal")),
        Some(format!("{} of {} s", round.seconds().floor(), rounded(round.fight.duration, 0))),
    ];
    let words = Vec::from_iter(parts.into_iter().flatten()).join(" · ");
    let actions = KEYS.into_iter().filter(|&(act, _)| kit.timing(act).is_some()).map(|(_, keys)| keys);
    let keys = Vec::from_iter(["WASD move", "Space or right click guard"].into_iter().chain(actions)).join(" · ");
    floor.painter.text(stage.right_top() + vec2(-12.0, 16.0), Align2::RIGHT_CENTER, words, theme::small(), ink);
    let under = (stage.center_bottom() - vec2(0.0, parts::GAUGES_HEIGHT + 10.0), Align2::CENTER_CENTER);
    widgets::paint_fitted(&floor.painter, under, keys, theme::small(), ink, stage.width() - 16.0);
}

/// A title and some lines, for a round that is not under way.
pub fn card(live: &LiveRound, session: &Session) -> Option<(String, String)> {
    let is_blind = session.is_blind();
    let (round, trace) = (&live.round, live.round.trace());
    let count = |outcome| trace.hits.iter().filter(|hit| hit.outcome == outcome).count();
    let (title, lines) = match (round.ending(), live.status) {
        (None, RoundStatus::Running) => return None,
        (None, RoundStatus::Ready) => return Some((round.fight.name.clone(), "Press Space to start".into())),
        (None, RoundStatus::Paused) => return Some(("Paused".into(), "Press Space to go on".into())),
        (Some((Ending::Died, _)), _) => {
            let hit = trace.hits.last()?;
            parts::killed_by(
                &trace.attack(&round.laid_out, hit.strike.attack),
                (!is_blind).then(|| explain(trace, hit)),
            )
        }
        (Some((ending, _)), _) => {
            let parries = match count(HitOutcome::Parried) {
                1 => "1 parry".into(),
                count => format!("{count} parries"),
            };
            let blocks = counted(count(HitOutcome::Blocked), "block");
            let figures = format!("{} health left · {parries} · {blocks}", rounded(round.combat.health(), 0));
            (if ending == Ending::Won { "You won" } else { "Out of time" }.into(), figures)
        }
    };
    if session.kit.is_some() {
        return Some((title, "Enter for the next attempt".into()));
    }
    let last = if is_blind { "X for the other side" } else { "Enter to keep" };
    Some((title, format!("{lines}\nR to retry · P for a new attempt · {last}")))
}
