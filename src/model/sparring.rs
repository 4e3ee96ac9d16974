//! What only the arena uses. Lengths of time are in seconds, distances in metres and arcs in degrees.

/// A place on the arena's floor, from its middle: `x` is to the right and `y` is ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// The player's side of the arena.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Sparring {
    pub speed: f64,
    /// How long a parry stuns where neither the fight nor the values give a stun.
    pub parry_stun: f64,
    pub light: PlayerAttack,
    pub heavy: PlayerAttack,
    pub dodge: Dodge,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct PlayerAttack {
    pub damage: f64,
    pub startup: f64,
    pub active: f64,
    pub recovery: f64,
    pub reach: f64,
    pub arc: f64,
    /// How far it throws an enemy that flinches.
    pub knockback: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Dodge {
    /// From its start.
    pub invulnerable: f64,
    /// After that, in which nothing else can be done.
    pub recovery: f64,
    pub distance: f64,
}

/// An enemy's body and behaviour.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Build {
    pub health: f64,
    pub speed: f64,
    pub reach: f64,
    /// With this, it keeps to its post or patrol until the player is this near and in front of it.
    pub sight: Option<f64>,
    /// Whether it carries the tuned guard.
    pub shield: bool,
    /// The chance that, having blocked a blow, it tries to parry the next.
    pub parry_chance: f64,
    /// Whether it backs off after attacking.
    pub retreats: bool,
    /// Whether a hit stops its attack and throws it back.
    pub flinches: bool,
    pub formation: Formation,
    /// The share of its health at which it turns defensive.
    pub defensive_below: f64,
}

/// Where an enemy stands when it has company.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Formation {
    /// It comes straight at the player.
    #[default]
    Loose,
    Surround,
    /// Shoulder to shoulder, and one attacks at a time.
    Wall,
}

impl Point {
    /// The floor reaches this far each way.
    pub const CORNER: Self = Self { x: 8.0, y: 6.0 };
}

impl Formation {
    pub const ALL: [Self; 3] = [Self::Loose, Self::Surround, Self::Wall];

    /// As files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Loose => "loose",
            Self::Surround => "surround",
            Self::Wall => "wall",
        }
    }
}

impl Default for Sparring {
    fn default() -> Self {
        let light = PlayerAttack {
            damage: 10.0,
            startup: 0.15,
            active: 0.08,
            recovery: 0.16,
            reach: 1.5,
            arc: 60.0,
            knockback: 0.2,
        };
        let heavy = PlayerAttack {
            damage: 16.0,
            startup: 0.35,
            active: 0.1,
            recovery: 0.34,
            reach: 1.9,
            arc: 240.0,
            knockback: 1.0,
        };
        let dodge = Dodge { invulnerable: 0.15, recovery: 0.35, distance: 2.0 };
        Self { speed: 4.0, parry_stun: 0.8, light, heavy, dodge }
    }
}

impl Default for Build {
    fn default() -> Self {
        Self {
            health: 150.0,
            speed: 2.6,
            reach: 1.8,
            sight: None,
            shield: false,
            parry_chance: 0.5,
            retreats: false,
            flinches: false,
            formation: Formation::Loose,
            defensive_below: 0.0,
        }
    }
}
