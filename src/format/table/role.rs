//! What a column can hold, and the headers that say so.

use crate::units::quantity::{TimeUnit, is_degrees};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Name,
    Attacker,
    Time,
    Damage,
    GuardDamage,
    Startup,
    Active,
    Recovery,
    Blind,
    FollowUps,
    Unblockable,
    Blockable,
    Parryable,
    Unparryable,
    Angle,
    Weight,
}

/// The headers for one role, in lower case and without spaces.
struct Headers {
    plain: &'static [&'static str],
    /// Read when no column has a plain one.
    near: &'static [&'static str],
    /// Read when no column has either, the earliest first.
    far: &'static [&'static str],
}

impl Role {
    pub const ALL: [Self; 16] = {
        use Role::*;
        [
            Name,
            Attacker,
            Time,
            Damage,
            GuardDamage,
            Startup,
            Active,
            Recovery,
            Blind,
            FollowUps,
            Unblockable,
            Blockable,
            Parryable,
            Unparryable,
            Angle,
            Weight,
        ]
    };
    pub const LENGTHS: [Self; 4] = [Self::Startup, Self::Active, Self::Recovery, Self::Blind];

    /// As `--column` spells it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// In a designer's words.
    pub fn title(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Name => ("name", "Name"),
            Self::Attacker => ("attacker", "Enemy"),
            Self::Time => ("time", "Time in the fight"),
            Self::Damage => ("damage", "Damage"),
            Self::GuardDamage => ("guardDamage", "Guard damage"),
            Self::Startup => ("startup", "Wind-up"),
            Self::Active => ("active", "Active"),
            Self::Recovery => ("recovery", "Recovery"),
            Self::Blind => ("blind", "Blind wait"),
            Self::FollowUps => ("followUps", "Follow-ups"),
            Self::Unblockable => ("unblockable", "Unblockable"),
            Self::Blockable => ("blockable", "Blockable"),
            Self::Parryable => ("parryable", "Parryable"),
            Self::Unparryable => ("unparryable", "Unparryable"),
            Self::Angle => ("angle", "Angle"),
            Self::Weight => ("weight", "Weight"),
        }
    }

    pub fn is_time(self) -> bool {
        self == Self::Time || Self::LENGTHS.contains(&self)
    }

    pub(super) fn plain_headers(self) -> &'static [&'static str] {
        self.headers().plain
    }

    fn headers(self) -> Headers {
        let (plain, near, far): (&[_], &[_], &[_]) = match self {
            Self::Name => (
                &["name"],
                &["attackname", "atkname", "movename", "attack", "move"],
                &[
                    "skill",
                    "skillname",
                    "ability",
                    "abilityname",
                    "action",
                    "command",
                    "input",
                    "notation",
                    "moveid",
                    "attackid",
                    "id",
                ],
            ),
            Self::Attacker => (
                &["attacker"],
                &["attackername"],
                &[
                    "enemy",
                    "enemyname",
                    "enemytype",
                    "character",
                    "charactername",
                    "boss",
                    "monster",
                    "mob",
                    "fighter",
                    "char",
                    "chara",
                    "enemyid",
                    "characterid",
                    "fullname",
                ],
            ),
            Self::Time => (
                &["time", "at", "frame", "tick"],
                &["frames", "ticks", "seconds", "ms", "hittime", "hitframe"],
                &["timestamp"],
            ),
            Self::Damage => (
                &["damage", "dmg"],
                &[],
                &[
                    "basedamage",
                    "basedmg",
                    "hitdamage",
                    "attackdamage",
                    "healthdamage",
                    "hpdamage",
                    "hpdmg",
                    "physicaldamage",
                ],
            ),
            Self::GuardDamage => (
                &["guarddamage"],
                &[],
                &["guarddmg", "staminadamage", "staminadmg", "posturedamage", "posturedmg", "shielddamage"],
            ),
            Self::Startup => (
                &["startup"],
                &["startuptime", "windup"],
                &[
                    "winduptime",
                    "windupduration",
                    "telegraph",
                    "telegraphtime",
                    "anticipation",
                    "tell",
                    "firstactive",
                    "impact",
                ],
            ),
            Self::Active => (&["active"], &["activetime"], &["activeduration"]),
            Self::Recovery => (&["recovery"], &["recoverytime"], &["recoveryduration", "recover", "recov", "endlag"]),
            Self::Blind => (&["blind"], &[], &["blindtime", "blindwait"]),
            Self::FollowUps => (&["followups"], &[], &[]),
            Self::Unblockable => (&["unblockable"], &[], &["isunblockable"]),
            Self::Blockable => (&["blockable"], &[], &["isblockable", "canblock", "canbeblocked", "guardable"]),
            Self::Parryable => (&["parryable"], &[], &["parriable", "isparryable", "canparry", "canbeparried"]),
            Self::Unparryable => (&["unparryable"], &[], &["unparriable", "isunparryable"]),
            Self::Angle => (&["angle", "direction"], &["dir"], &[]),
            Self::Weight => (&["weight"], &[], &[]),
        };
        Headers { plain, near, far }
    }
}

/// What one header cell says.
pub struct Label {
    pub role: Role,
    /// Its words, joined, without the unit.
    pub title: String,
    pub unit: Option<TimeUnit>,
    pub fps: Option<u32>,
    /// Of several columns for one role, that of the lowest rank is read.
    pub rank: usize,
    /// Whether its brackets hold something that may be a unit, but is not one that is known.
    pub has_strange_unit: bool,
}

impl Label {
    pub const NEAR: usize = 2;

    pub fn of(header: &str) -> Option<Self> {
        let Parts { title, remark, unit, fps } = Parts::of(header);
        let title = match (title.as_str(), remark.as_str()) {
            ("hit", _) => format!("hit{remark}"),
            ("damage" | "dmg", "guard" | "stamina" | "posture") => format!("{remark}damage"),
            ("damage" | "dmg", "chip" | "block" | "blocked" | "onblock" | "counter" | "counterhit" | "ch") => {
                return None;
            }
            _ => title,
        };
        let rank_for = |role: Role| {
            let Headers { plain, near, far } = role.headers();
            let place = |headers: &[&str]| headers.iter().position(|header| *header == title);
            // `Base damage` goes ahead of a `Damage` with a remark.
            let far = place(far).map(|place| if title.starts_with("base") { 1 } else { Self::NEAR + 1 + place });
            Some((role, place(plain).map(|_| 0).or(place(near).map(|_| Self::NEAR)).or(far)?))
        };
        let (role, rank) = Role::ALL.into_iter().find_map(rank_for)?;
        let is_plain =
            remark.is_empty() || (role.is_time() && unit.is_some()) || (role == Role::Angle && is_degrees(&remark));
        Some(Self {
            role,
            unit: unit.filter(|_| role.is_time()),
            fps,
            rank: if is_plain { rank } else { rank.max(Self::NEAR) },
            has_strange_unit: !is_plain && (role.is_time() || role == Role::Angle),
            title,
        })
    }
}

/// A header cell taken apart: `Start-up (frames at 30 fps)`, `windup_s`.
pub struct Parts {
    pub title: String,
    remark: String,
    pub unit: Option<TimeUnit>,
    pub fps: Option<u32>,
}

impl Parts {
    pub fn of(header: &str) -> Self {
        let (title, remark) = header.split_once(['(', '[', '@']).unwrap_or((header, ""));
        let (mut title, mut remark) = (words(title), words(remark));
        let fps = take_fps(&mut remark).or_else(|| take_fps(&mut title));
        remark.retain(|word| word != "in" && word != "at");
        // `time_ms` and `Startup in frames` carry their unit without brackets.
        if remark.is_empty() && title.len() > 1 {
            remark.extend(title.pop_if(|word| TimeUnit::named(word).is_some() || is_degrees(word)));
            title.pop_if(|word| word == "in");
        }
        let (mut title, mut remark) = (title.concat(), remark.concat());
        if let Some(stem) = title.strip_suffix("frames").filter(|stem| !stem.is_empty() && remark.is_empty()) {
            (title, remark) = (stem.into(), "frames".into());
        }
        let unit = TimeUnit::named(&remark).or(TimeUnit::named(&title)).or(fps.map(|_| TimeUnit::Frames));
        let has_strange_remark = !remark.is_empty() && TimeUnit::named(&remark).is_none();
        Self { title, remark, unit: unit.filter(|_| !has_strange_remark), fps }
    }
}

/// Takes `30fps` or `30 Hz` off the end.
fn take_fps(words: &mut Vec<String>) -> Option<u32> {
    let digits = words.last().and_then(|last| last.strip_suffix("fps").or(last.strip_suffix("hz")))?;
    let start = words.len().checked_sub(if digits.is_empty() { 2 } else { 1 })?;
    let fps = if digits.is_empty() { &words[start] } else { digits }.parse().ok().filter(|&fps| fps > 0)?;
    words.truncate(start);
    Some(fps)
}

/// In lower case, split at punctuation and at camelCase humps.
pub fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lowercase = false;
    for letter in text.chars() {
        if after_lowercase && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
        after_lowercase = letter.is_lowercase();
    }
    // `TiMe` and `dMg` are one word each, whatever their humps.
    let whole = spaced.to_lowercase().replace(' ', "");
    if Role::ALL.iter().any(|role| role.plain_headers().contains(&whole.as_str())) {
        return vec![whole];
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
