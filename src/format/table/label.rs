//! What one header says: its role, its unit and its rate, however long it is and in one language or two.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::role::Role;
use crate::units::names;
use crate::units::quantity::{TimeUnit, is_degrees};

/// Words that leave a header's meaning as it is: `attack.StartUp`, `telegraphDuration`, `is_unblockable`.
const FILLERS: &str = "attack atk move motion anim animation skill ability base m time duration length frame frames \
    value amount dealt stats stat timing timings data combat hits is num number of the en english display phases";
/// Words that make it something else: `Damage type`, `Recovery state`, `Counter hit damage`.
const CONTRARY: &str = "type kind level state status mult multiplier scale scaling factor ratio rate percent pct \
    modifier mod bonus reduction taken resist resistance chip block blocked guard shield stamina posture poise \
    stagger stun counter ch crit critical cancel invuln invincible invul armor armour start end first last total sec \
    second self sound sfx vfx color colour id delay cost radius range speed hp health meter correction max is";
/// A word in other languages.
const TRANSLATIONS: [(&str, &str); 14] = [
    (
        "name",
        "名称 名稱 名前 技名 招式 技能 이름 기술 название имя атака nombre nome nom ataque attaque angriff movimiento movimento golpe mouvement",
    ),
    ("enemy", "敌人 敵人 敵 角色 キャラクター キャラ 적 캐릭터 враг персонаж enemigo inimigo ennemi gegner"),
    ("damage", "伤害 傷害 ダメージ 威力 데미지 대미지 피해 урон daño dano dégâts schaden danno"),
    ("startup", "前摇 前搖 発生 发生 發生 起手 선딜 발동 замах inicio início preparación démarrage anlauf"),
    ("active", "持续 持續 持続 지속 activo ativo actif aktiv"),
    ("recovery", "后摇 後搖 硬直 收招 후딜 восстановление recuperación recuperação récupération erholung"),
    ("total", "全体 总 總 전체 всего gesamt"),
    ("health", "生命值 血量 体力 체력 здоровье"),
    ("cooldown", "冷却 冷卻 クールダウン 쿨타임 перезарядка"),
    ("weight", "权重 權重 重み 가중치 вес gewicht"),
    ("time", "时间 時間 시간 время"),
    ("frames", "帧数 幀數 帧 幀 フレーム 프레임 кадры кадров"),
    ("ms", "毫秒 ミリ秒 мс"),
    ("s", "秒 초 с сек"),
];

static KNOWN: LazyLock<HashMap<&str, (Role, usize)>> = LazyLock::new(|| {
    Role::ALL.into_iter().flat_map(|role| role.headers().map(move |(header, rank)| (header, (role, rank)))).collect()
});
static ENGLISH: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    TRANSLATIONS.into_iter().flat_map(|(english, all)| all.split(' ').map(move |word| (word, english))).collect()
});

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
    const LONGER: usize = 100;
    const LOOSE: usize = 200;

    pub fn of(header: &str) -> Option<Self> {
        let Parts { title, words, mut remark, unit, fps } = Parts::of(header);
        let title = match (title.as_str(), remark.as_str()) {
            ("hit", "frame" | "frames") => format!("hit{remark}"),
            ("damage" | "dmg", "guard" | "stamina" | "posture") => format!("{remark}damage"),
            ("damage" | "dmg", "chip" | "block" | "blocked" | "onblock" | "counter" | "counterhit" | "ch") => {
                return None;
            }
            _ => title,
        };
        let (role, rank) = KNOWN.get(title.as_str()).copied().or_else(|| Self::within(&words)).or_else(|| {
            // `Aufladen (Startup)`.
            let &(role, _) = KNOWN.get(remark.as_str()).filter(|(role, _)| role.tells_of_a_move())?;
            let is_translation = words.len() == 1 && !among(CONTRARY, &title) && title != "hits";
            is_translation.then(|| remark.clear()).map(|()| (role, Self::LOOSE))
        })?;
        // `animation_s` is no name, and `Damage ×` is a factor.
        if role == Role::Name && unit.is_some() || role == Role::Damage && header.contains('×') {
            return None;
        }
        let is_angle = matches!(role, Role::Angle | Role::Arc);
        let is_plain = remark.is_empty() || role.is_time() && unit.is_some() || is_angle && is_degrees(&remark);
        Some(Self {
            role,
            unit: unit.filter(|_| role.is_time()),
            fps,
            rank: if is_plain { rank } else { rank.max(Role::NEAR) },
            has_strange_unit: !is_plain && (role.is_time() || is_angle),
            title,
        })
    }

    /// Whether it has words that are not known, and so may mean something else.
    pub fn is_loose(&self) -> bool {
        self.rank >= Self::LOOSE
    }

    /// The best known header inside a longer one.
    fn within(words: &[String]) -> Option<(Role, usize)> {
        const MOST_WORDS: usize = 7;
        let runs = (0..words.len()).flat_map(|start| (start + 1..=words.len()).map(move |end| start..end));
        let found = runs.take_while(|_| words.len() <= MOST_WORDS).filter_map(|run| {
            let header = words[run.clone()].concat();
            let &(role, rank) = KNOWN.get(header.as_str())?;
            let others = words[..run.start].iter().chain(&words[run.end..]);
            let strange: Vec<_> =
                others.filter(|word| !among(FILLERS, word) || role.is_of_enemy() && *word == "phases").collect();
            let extra = match role {
                Role::Time | Role::Hit | Role::Attacker | Role::Combo | Role::Phases | Role::Angle => return None,
                Role::Name if !header.ends_with("name") && header != "id" || words[0] == "hits" => return None,
                _ if strange.is_empty() => Self::LONGER,
                Role::Damage | Role::Startup | Role::Active | Role::Recovery
                    if !strange.iter().any(|word| among(CONTRARY, word)) =>
                {
                    Self::LOOSE
                }
                _ => return None,
            };
            // In `recovery length` the length is only a filler.
            Some((extra, among(FILLERS, &header), words.len() - run.len(), role, rank))
        });
        found.min().map(|(extra, _, _, role, rank)| (role, extra + rank))
    }
}

fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// A header cell taken apart: `Start-up (frames at 30 fps)`, `windup_s`, `Recovery 后摇`.
pub struct Parts {
    pub title: String,
    words: Vec<String>,
    remark: String,
    pub unit: Option<TimeUnit>,
    pub fps: Option<u32>,
}

impl Parts {
    pub fn of(header: &str) -> Self {
        const LONGEST: usize = 200;
        let header = names::normalised(&header[..header.floor_char_boundary(LONGEST)]);
        let (title, remark) = header.split_once(['(', '[', '@']).unwrap_or((&header, ""));
        let (mut title, mut remark) = (in_english(words(title)), in_english(words(remark)));
        // What is left in another script is a translation, if anything is in English.
        if title.iter().chain(&remark).any(|word| word.is_ascii() && TimeUnit::named(word).is_none()) {
            title.retain(|word| word.is_ascii() || is_degrees(word));
            remark.retain(|word| word.is_ascii() || is_degrees(word));
        }
        if title.is_empty() {
            title = std::mem::take(&mut remark);
        }
        if remark.concat() == title.concat() {
            remark.clear();
        }
        let fps = take_fps(&mut remark).or_else(|| take_fps(&mut title));
        remark.retain(|word| word != "in" && word != "at" && !title.contains(word));
        // `time_ms` and `Startup in frames` carry their unit without brackets.
        if remark.is_empty() && title.len() > 1 {
            remark.extend(title.pop_if(|word| TimeUnit::named(word).is_some() || is_degrees(word)));
            title.pop_if(|word| word == "in");
        }
        let says_frames = title.iter().any(|word| ["frame", "frames", "ticks"].contains(&word.as_str()));
        let (words, mut title, mut remark) = (title.clone(), title.concat(), remark.concat());
        if let Some(stem) = title.strip_suffix("frames").filter(|stem| !stem.is_empty() && remark.is_empty()) {
            (title, remark) = (stem.into(), "frames".into());
        }
        let frames = (says_frames || fps.is_some()).then_some(TimeUnit::Frames);
        let unit = TimeUnit::named(&remark).or(TimeUnit::named(&title)).or(frames);
        let has_strange_remark = !remark.is_empty() && TimeUnit::named(&remark).is_none();
        Self { title, words, remark, unit: unit.filter(|_| !has_strange_remark), fps }
    }
}

/// A word that then says what another has said is dropped.
fn in_english(words: Vec<String>) -> Vec<String> {
    let (mut english, own) = (Vec::<String>::new(), Vec::from_iter(words.iter().filter(|it| translated(it).is_none())));
    let is_said = |word: &str| {
        let role = |header: &str| KNOWN.get(header).map(|(role, _)| *role);
        let title: String = own.iter().filter(|it| TimeUnit::named(it).is_none()).map(|it| it.as_str()).collect();
        own.iter().any(|it| *it == word) || TimeUnit::named(word).is_none() && role(&title).is_some()
    };
    for word in &words {
        match translated(word) {
            Some(parts) => english.extend(parts.into_iter().filter(|part| !is_said(part)).map(String::from)),
            None => english.push(word.clone()),
        }
    }
    english.dedup();
    // Two languages may leave a unit in the middle.
    english.sort_by_key(|word| words.iter().any(|it| !it.is_ascii()) && TimeUnit::named(word).is_some());
    english
}

/// Chinese and Japanese join words with no space between them.
fn translated(word: &str) -> Option<Vec<&'static str>> {
    if let Some(&english) = ENGLISH.get(word) {
        return Some(vec![english]);
    } else if word.is_ascii() {
        return None;
    }
    let halves = word.char_indices().map(|(middle, _)| word.split_at(middle));
    halves.rev().find_map(|(first, rest)| Some(vec![*ENGLISH.get(first)?, *ENGLISH.get(rest)?]))
}

/// Takes `30fps` or `30 Hz` off the end.
fn take_fps(words: &mut Vec<String>) -> Option<u32> {
    let digits = words.last().and_then(|last| last.strip_suffix("fps").or(last.strip_suffix("hz")))?;
    let start = words.len().checked_sub(if digits.is_empty() { 2 } else { 1 })?;
    let fps = if digits.is_empty() { &words[start] } else { digits }.parse().ok().filter(|&fps| fps > 0)?;
    words.truncate(start);
    Some(fps)
}

/// In lower case, split at punctuation, at camelCase humps and where the script changes.
pub fn words(text: &str) -> Vec<String> {
    let is_latin = |letter: char| letter < '\u{370}';
    let (mut spaced, mut before) = (String::new(), ' ');
    for letter in text.chars() {
        if before.is_lowercase() && letter.is_uppercase() || is_latin(before) != is_latin(letter) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
        before = letter;
    }
    // `TiMe` and `dMg` are one word each, whatever their humps.
    let whole = spaced.to_lowercase().replace(' ', "");
    if KNOWN.get(whole.as_str()).is_some_and(|&(_, rank)| rank == 0) {
        return vec![whole];
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
