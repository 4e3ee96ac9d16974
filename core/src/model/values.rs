//! The guard's values, and the one table that describes them.

use serde::{Deserialize, Serialize};

use super::row::rows;
use super::{Bounds, Numbers, Row};
use crate::units::Unit::{Degrees, Points, PointsPerSecond, Seconds, Share};

const LENGTH: Bounds = Bounds::between(0.0, 60.0);
const AMOUNT: Bounds = Bounds::between(0.0, 1e6);
const EITHER_WAY: Bounds = Bounds::between(-1e6, 1e6);
const USUAL_ARC: f64 = 180.0;

/// Makes [`Param`], [`Values`] and their rows from one list. The runtime has a field of the same name for each of
/// `guard`, and the default is its own.
macro_rules! values {
    (
        guard { $($name:ident $field:ident: $kind:ty = $row:expr,)* }
        game { $($setting:ident $setting_field:ident = $setting_row:expr,)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Param { $($name,)* $($setting,)* }

        impl Param {
            /// In the order that files list them.
            pub const ALL: [Self; [$(Self::$name,)* $(Self::$setting,)*].len()] = [$(Self::$name,)* $(Self::$setting,)*];
            /// What the game applies around the guard. A fight's own setting wins over these, and they have no slider.
            pub const SETTINGS: [Self; [$(Self::$setting,)*].len()] = [$(Self::$setting,)*];
        }

        /// Everything that a preset holds about a guard. Lengths are in seconds.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        pub struct Values {
            $(pub $field: $kind,)*
            $(pub $setting_field: Option<f64>,)*
            pub refill_while_recovering: bool,
        }

        rows!(Values { $($field: $row,)* $($setting_field: $setting_row,)* });

        impl Default for Values {
            fn default() -> Self {
                let usual = guardsmith_runtime::Values::default();
                let refill_while_recovering = usual.refill_while_recovering;
                Self { $($field: usual.$field,)* $($setting_field: None,)* refill_while_recovering }
            }
        }

        impl Values {
            /// What the runtime's guard is given.
            #[inline]
            pub fn for_guard(&self) -> guardsmith_runtime::Values {
                let mut values = guardsmith_runtime::Values::default();
                $(values.$field = self.$field;)*
                values.refill_while_recovering = self.refill_while_recovering;
                values
            }
        }
    };
}

values! {
    guard {
        ParryWindow parry_window: f64 = Row::new("parryWindow", "Parry window", Seconds, LENGTH).up_to(0.5)
            .means("Time after the guard rises in which a front hit is free"),
        GuardReduction guard_reduction: f64 = Row::new("guardReduction", "Guard reduction", Share, Bounds::SHARE)
            .means("Part of a blocked hit that is stopped"),
        GuardMeter guard_meter: f64 = Row::new("guardMeter", "Guard meter", Points, AMOUNT.without_low()).up_to(200.0)
            .means("Total damage that a full guard can block"),
        MeterRegen meter_regen: f64 = Row::new("meterRegen", "Meter regen", PointsPerSecond, AMOUNT).by(0.5)
            .means("How fast the meter refills while the guard is down"),
        BreakTime break_time: f64 = Row::new("breakTime", "Break time", Seconds, LENGTH).up_to(3.0)
            .means("How long a broken guard stays down"),
        LowerTime lower_time: f64 = Row::new("lowerTime", "Re-guard delay", Seconds, LENGTH).up_to(1.0)
            .means("Wait between letting go and raising the guard again"),
        ParryCost parry_cost: f64 = Row::new("parryCost", "Parry cost", Points, EITHER_WAY)
            .up_to(40.0).starting(5.0).since(2)
            .means("Meter that a parry takes; a negative cost gives meter back"),
        RaiseCost raise_cost: f64 = Row::new("raiseCost", "Raise cost", Points, AMOUNT)
            .up_to(30.0).by(0.5).starting(5.0).since(2)
            .means("Meter taken each time that the guard rises"),
        RaisedRegen raised_regen: f64 = Row::new("raisedRegen", "Regen while held", PointsPerSecond, EITHER_WAY)
            .up_to(40.0).starting(-5.0).since(2)
            .means("How fast the meter refills while the guard is up; a negative rate drains it"),
        RegenDelay regen_delay: f64 = Row::new("regenDelay", "Regen delay", Seconds, LENGTH).since(2)
            .means("Wait before the meter refills, after anything is taken from it"),
        BreakReduction break_reduction: f64 = Row::new("breakReduction", "Break reduction", Share, Bounds::SHARE)
            .since(2)
            .means("Part of the breaking hit that is still stopped"),
        RaiseTime raise_time: f64 = Row::new("raiseTime", "Raise time", Seconds, LENGTH)
            .up_to(0.4).starting(0.05).since(3)
            .means("Time from the press until the guard protects and the parry window opens"),
        LowerAfterParry lower_after_parry: Option<f64> = Row::new("lowerAfterParry", "Re-guard after parry", Seconds, LENGTH)
            .up_to(0.45).starting(0.05).or("the re-guard delay").since(3)
            .means("Takes the place of the re-guard delay once the guard has parried"),
        MashPenalty mash_penalty: f64 = Row::new("mashPenalty", "Mash penalty", Seconds, LENGTH)
            .up_to(0.3).starting(0.05).since(3)
            .means("Parry window lost by each quick press in a row that parries nothing"),
        MashReset mash_reset: f64 = Row::new("mashReset", "Mash reset", Seconds, LENGTH).since(3)
            .means("A press this soon after the last counts as quick"),
        BlockStun block_stun: f64 = Row::new("blockStun", "Block stun", Seconds, LENGTH)
            .up_to(1.0).starting(0.2).since(3)
            .means("How long a block holds the guard up, with nothing else allowed"),
    }
    game {
        FrontArc front_arc = Row::new("frontArc", "Front arc", Degrees, Bounds::ARC).starting(120.0).or("180°").since(2)
            .means("How wide the guard is; a fight's own arc wins"),
        ParryStun parry_stun = Row::new("parryStun", "Parry stun", Seconds, LENGTH).up_to(3.0).or("none").since(2)
            .means("How long a parried enemy is stunned; a fight's own stun wins"),
    }
}

impl Param {
    /// The values that every guard has.
    pub const SIX: [Self; 6] = *Self::ALL.first_chunk().unwrap();
    /// The extra rules, which are off by default.
    pub const RULES: [Self; Self::ALL.len() - Self::SIX.len() - Self::SETTINGS.len()] =
        *Self::ALL.split_at(Self::SIX.len()).1.first_chunk().unwrap();

    pub fn row(self) -> &'static Row {
        &Values::SLOTS[self as usize].row
    }

    /// As files and commands spell it.
    pub fn name(self) -> &'static str {
        self.row().key
    }

    pub fn bounds(self) -> Bounds {
        self.row().bounds
    }
}

impl Values {
    /// The amount in force, which for a value that is not set is that of what stands in for it.
    pub fn get(&self, param: Param) -> f64 {
        self.stated(param).unwrap_or(match param {
            Param::FrontArc => USUAL_ARC,
            Param::LowerAfterParry => self.lower_time,
            _ => 0.0,
        })
    }

    fn stated(&self, param: Param) -> Option<f64> {
        (Self::SLOTS[param as usize].get)(self)
    }

    /// These values with one changed. It is not validated.
    #[must_use]
    pub fn with(mut self, param: Param, amount: f64) -> Self {
        (Self::SLOTS[param as usize].set)(&mut self, Some(amount));
        self
    }

    /// These values with an extra rule off, or a setting left to the fights.
    #[must_use]
    pub fn without(mut self, param: Param) -> Self {
        (Self::SLOTS[param as usize].set)(&mut self, Self::default().stated(param));
        self
    }

    /// True of the six values, of an extra rule that is on, and of a setting that is made here.
    pub fn has(&self, param: Param) -> bool {
        Param::SIX.contains(&param)
            || self.stated(param) != Self::default().stated(param)
            || param == Param::MashReset && self.has(Param::MashPenalty)
    }

    /// All that [`Self::has`] is true of: what a file lists.
    pub fn given(self) -> impl Iterator<Item = Param> + Clone {
        Param::ALL.into_iter().filter(move |&param| self.has(param))
    }

    /// The extra rules that are on.
    pub fn rules(self) -> impl Iterator<Item = Param> + Clone {
        Param::RULES.into_iter().filter(move |&param| self.has(param))
    }

    /// What has a slider, a passing range and a place in the solver: the six, then the extra rules that are on.
    pub fn tunable(self) -> impl Iterator<Item = Param> + Clone {
        Param::SIX.into_iter().chain(self.rules())
    }

    /// The lowest version of the preset format whose runtimes read all of these.
    pub fn preset_version(self) -> u32 {
        self.given().map(|param| param.row().preset_version).fold(1, u32::max)
    }
}
