//! The arena's numbers.

use super::Checked;
use crate::model::{Bounds, Build, Dodge, PlayerAttack, Point, Sparring};

pub fn player(&Sparring { speed, parry_stun, light, heavy, dodge: roll }: &Sparring) -> Checked {
    Bounds::DISTANCE.check("speed", speed)?;
    Bounds::PLAYER_TIME.check("parryStun", parry_stun)?;
    attack(light).map_err(|found| found.under("light"))?;
    attack(heavy).map_err(|found| found.under("heavy"))?;
    dodge(roll).map_err(|found| found.under("dodge"))
}

fn attack(PlayerAttack { damage, startup, active, recovery, reach, arc, knockback }: PlayerAttack) -> Checked {
    Bounds::TYPICAL_HIT.check("damage", damage)?;
    Bounds::PLAYER_TIME.check("startup", startup)?;
    Bounds::PLAYER_TIME.check("active", active)?;
    Bounds::PLAYER_TIME.check("recovery", recovery)?;
    Bounds::REACH.check("reach", reach)?;
    Bounds::ARC.check("arc", arc)?;
    Bounds::DISTANCE.check("knockback", knockback)
}

fn dodge(Dodge { invulnerable, recovery, distance }: Dodge) -> Checked {
    Bounds::PLAYER_TIME.check("invulnerable", invulnerable)?;
    Bounds::PLAYER_TIME.check("recovery", recovery)?;
    Bounds::DISTANCE.check("distance", distance)
}

pub fn build(build: &Build) -> Checked {
    Bounds::POSITIVE.check("health", build.health)?;
    Bounds::DISTANCE.check("speed", build.speed)?;
    Bounds::REACH.check("reach", build.reach)?;
    Bounds::DISTANCE.check("sight", build.sight.unwrap_or_default())?;
    Bounds::SHARE.check("parryChance", build.parry_chance)?;
    Bounds::SHARE.check("defensiveBelow", build.defensive_below)
}

pub fn point(point: &Point) -> Checked {
    Bounds::FLOOR_X.check("x", point.x).and(Bounds::FLOOR_Y.check("y", point.y))
}
