use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Field, Read, changed, fields, points, switch, text, whole, within};
use crate::format::syntax::tree::{Group, Node};
use crate::model::{Bounds, Learning, Meetings, MetMove, PlayedWith, Population, Problem, Response, Tester, limits};

const RATE: Bounds = Bounds::between(1.0, limits::TICK_RATE as f64);
const TICKS: Bounds = Bounds::between(0.0, 1e9);
const COUNT: Bounds = Bounds::between(1.0, u32::MAX as f64);
const SHORT: Bounds = Bounds::between(0.0, u16::MAX as f64);
const LEAD: Bounds = Bounds::between(i16::MIN as f64, i16::MAX as f64);
const SAMPLES: Bounds = Bounds::between(0.0, Population::MOST_SAMPLES as f64);
const UNEASE: Bounds = Bounds::between(0.0, 100.0);
const SIGHTS: Bounds = Bounds::between(0.1, 1000.0);

/// What the people of a playtest did. The command playtest writes it, and lengths are in its own ticks.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SavedPlaytest {
    #[schemars(transform = within(RATE))]
    tick_rate: u32,
    /// The parry window that they played with.
    window: u32,
    /// The raise time.
    raise: Option<u32>,
    /// How long a dodge was safe.
    invulnerable: Option<u32>,
    /// Whether they strike in the way that wins most, and not only where it is safe.
    bold: Option<bool>,
    people: Vec<SavedTester>,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedTester {
    /// How often a run draws them, beside the others.
    #[schemars(transform = within(COUNT))]
    weight: u32,
    /// By how much their errors were larger against a move that they had never seen.
    #[schemars(transform = within(UNEASE))]
    unease: f64,
    /// In how many sights that fell by a factor of e.
    #[schemars(transform = within(SIGHTS))]
    sights: f64,
    /// For somebody who mashes: some taps, each the ticks down and the ticks up.
    mashing: Option<Vec<[u16; 2]>>,
    met: Vec<SavedMeetings>,
}

/// How they met one hit of one move: every time, or an even sample.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct SavedMeetings {
    enemy: Option<String>,
    #[serde(rename = "move")]
    name: Option<String>,
    /// The follow-up's number; none for the move's first hit.
    follow_up: Option<u16>,
    /// Whether the guard had just parried the hit before.
    after_parry: Option<bool>,
    unblockable: Option<bool>,
    /// The least and the most warning that it gave.
    wind_up: [u32; 2],
    /// How often it came.
    #[schemars(transform = within(COUNT))]
    hits: u32,
    /// How far ahead of the hit the guard rose; 0 or less is too late.
    presses: Option<Vec<i16>>,
    /// The same, for a guard that was let go before the hit.
    taps: Option<Vec<i16>>,
    dodges: Option<Vec<i16>>,
    /// How often the guard was still up from earlier.
    held: Option<usize>,
    /// How often nothing was done.
    missed: Option<usize>,
}

impl From<&Population> for SavedPlaytest {
    fn from(population: &Population) -> Self {
        let meetings = |met: &Meetings| {
            let leads = |kind: fn(i16) -> Response| {
                let own = met.responses.iter().filter_map(|&it| it.lead().filter(|&lead| kind(lead) == it));
                changed(own.collect(), Vec::new())
            };
            let count = |kind| changed(met.responses.iter().filter(|&&it| it == kind).count(), 0);
            let MetMove { enemy, name } = population.moves[met.played].clone();
            SavedMeetings {
                enemy: changed(enemy, String::new()),
                name: changed(name, String::new()),
                follow_up: changed(met.part, 0),
                after_parry: changed(met.after_parry, false),
                unblockable: changed(met.unblockable, false),
                wind_up: met.wind_up.into(),
                hits: met.hits,
                presses: leads(Response::Press),
                taps: leads(Response::Tap),
                dodges: leads(Response::Dodge),
                held: count(Response::Held),
                missed: count(Response::Missed),
            }
        };
        let tester = |tester: &Tester| SavedTester {
            weight: tester.weight,
            unease: tester.learning.unease,
            sights: tester.learning.sights,
            mashing: changed(tester.taps.iter().map(|&tap| tap.into()).collect(), Vec::new()),
            met: tester.meetings.iter().map(meetings).collect(),
        };
        let PlayedWith { rate, raise, window, invulnerable } = population.played_with;
        let people = population.testers.iter().map(tester).collect();
        Self {
            tick_rate: rate,
            window,
            raise: changed(raise, 0),
            invulnerable: changed(invulnerable, 0),
            bold: changed(population.is_bold, false),
            people,
        }
    }
}

pub fn population(node: &Node) -> Read<Population> {
    let [rate, window, raise, invulnerable, bold, people] =
        fields(node, ["tickRate", "window", "raise", "invulnerable", "bold", "people"])?;
    let played_with = PlayedWith {
        rate: rate.required(whole(RATE))?,
        raise: raise.or(0, whole(TICKS))?,
        window: window.required(whole(TICKS))?,
        invulnerable: invulnerable.or(0, whole(TICKS))?,
    };
    let (mut moves, mut places, mut testers) = (Vec::new(), HashMap::new(), Vec::new());
    for (mut tester, names) in some(people, "people", Population::MOST_TESTERS, tester)? {
        for (met, name) in tester.meetings.iter_mut().zip(names) {
            met.played = *places.entry(name).or_insert_with_key(|name: &MetMove| {
                moves.push(name.clone());
                moves.len() - 1
            });
        }
        tester.meetings.sort_by_key(Meetings::key);
        testers.push(tester);
    }
    Ok(Population { played_with, is_bold: bold.or(false, switch)?, moves, testers: testers.into() })
}

fn some<'a, T>(field: Field<'a>, key: &str, most: usize, read: impl Fn(&'a Node) -> Read<T>) -> Read<Vec<T>> {
    let items = field.list(read)?;
    if (1..=most).contains(&items.len()) {
        Ok(items)
    } else {
        Err(Problem::new(format!("expected 1 to {most} items, but found {}", items.len())).under(key))
    }
}

fn pair(range: Bounds) -> impl Fn(&Node) -> Read<(u32, u32)> {
    move |node| match node {
        Node::List(Group { items, .. }) if items.len() == 2 => {
            Ok((whole(range)(&items[0].node)?, whole(range)(&items[1].node)?))
        }
        other => Err(super::fields::expected("two numbers in [ ]", other)),
    }
}

fn number(range: Bounds) -> impl Fn(&Node) -> Read<f64> {
    move |node| points(node).and_then(|it| if range.contains(it) { Ok(it) } else { Err(range.refusal(it)) })
}

/// With the move of each of their meetings.
fn tester(node: &Node) -> Read<(Tester, Vec<MetMove>)> {
    let [weight, unease, sights, mashing, met] = fields(node, ["weight", "unease", "sights", "mashing", "met"])?;
    let (meetings, names) = some(met, "met", Population::MOST_MEETINGS, meetings)?.into_iter().unzip();
    let tester = Tester {
        weight: weight.required(whole(COUNT))?,
        learning: Learning { unease: unease.required(number(UNEASE))?, sights: sights.required(number(SIGHTS))? },
        taps: mashing.list(pair(SHORT))?.into_iter().map(|(down, up)| (down as u16, up as u16)).collect(),
        meetings,
    };
    Ok((tester, names))
}

fn meetings(node: &Node) -> Read<(Meetings, MetMove)> {
    let keys = [
        "enemy",
        "move",
        "followUp",
        "afterParry",
        "unblockable",
        "windUp",
        "hits",
        "presses",
        "taps",
        "dodges",
        "held",
        "missed",
    ];
    let [enemy, name, part, after_parry, unblockable, wind_up, hits, presses, taps, dodges, held, missed] =
        fields(node, keys)?;
    let mut responses = Vec::new();
    for (leads, kind) in [presses, taps, dodges].into_iter().zip([Response::Press, Response::Tap, Response::Dodge]) {
        responses.extend(leads.list(number(LEAD))?.into_iter().map(|lead| kind(lead.round() as i16)));
    }
    for (count, kind) in [(held, Response::Held), (missed, Response::Missed)] {
        responses.extend(std::iter::repeat_n(kind, count.or(0, whole(SAMPLES))? as usize));
    }
    if responses.is_empty() {
        return Err(Problem::new("it needs one of presses, taps, dodges, held and missed"));
    }
    responses.sort_unstable();
    let meetings = Meetings {
        played: 0,
        part: part.or(0, whole(SHORT))? as u16,
        after_parry: after_parry.or(false, switch)?,
        unblockable: unblockable.or(false, switch)?,
        wind_up: wind_up.required(pair(TICKS))?,
        hits: hits.required(whole(COUNT))?,
        responses,
    };
    Ok((meetings, MetMove { enemy: enemy.or(String::new(), text)?, name: name.or(String::new(), text)? }))
}
