use super::Param;

/// Everything that a preset holds about a guard. Lengths are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Values {
    pub parry_window: f64,
    pub guard_reduction: f64,
    pub guard_meter: f64,
    pub meter_regen: f64,
    pub break_time: f64,
    pub lower_time: f64,
    pub refill_while_recovering: bool,
    pub parry_cost: f64,
    pub raise_cost: f64,
    pub raised_regen: f64,
    pub regen_delay: f64,
    pub break_reduction: f64,
    pub front_arc: Option<f64>,
    pub parry_stun: Option<f64>,
}

impl Default for Values {
    fn default() -> Self {
        let usual = guardsmith_runtime::Values::default();
        Self {
            parry_window: usual.parry_window,
            guard_reduction: usual.guard_reduction,
            guard_meter: usual.guard_meter,
            meter_regen: usual.meter_regen,
            break_time: usual.break_time,
            lower_time: usual.lower_time,
            refill_while_recovering: usual.refill_while_recovering,
            parry_cost: 0.0,
            raise_cost: 0.0,
            raised_regen: 0.0,
            regen_delay: 0.0,
            break_reduction: 0.0,
            front_arc: None,
            parry_stun: None,
        }
    }
}

impl Values {
    const USUAL_ARC: f64 = 180.0;

    pub fn get(&self, param: Param) -> f64 {
        *{ *self }.field(param)
    }

    /// These values with one changed. It is not validated.
    #[must_use]
    pub fn with(mut self, param: Param, amount: f64) -> Self {
        *self.field(param) = amount;
        self
    }

    /// These values with an extra rule off, or a setting left to the fights.
    #[must_use]
    pub fn without(self, param: Param) -> Self {
        match param {
            Param::FrontArc => Self { front_arc: None, ..self },
            Param::ParryStun => Self { parry_stun: None, ..self },
            _ => self.with(param, Self::default().get(param)),
        }
    }

    /// True of the six values, of an extra rule that is on, and of a setting that is made here.
    pub fn has(&self, param: Param) -> bool {
        match param {
            Param::FrontArc => self.front_arc.is_some(),
            Param::ParryStun => self.parry_stun.is_some(),
            _ => Param::SIX.contains(&param) || self.get(param) != 0.0,
        }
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

    /// What the runtime's guard is given.
    #[inline]
    pub fn for_guard(&self) -> guardsmith_runtime::Values {
        let mut values = guardsmith_runtime::Values::default();
        Self {
            parry_window: values.parry_window,
            guard_reduction: values.guard_reduction,
            guard_meter: values.guard_meter,
            meter_regen: values.meter_regen,
            break_time: values.break_time,
            lower_time: values.lower_time,
            refill_while_recovering: values.refill_while_recovering,
            parry_cost: values.parry_cost,
            raise_cost: values.raise_cost,
            raised_regen: values.raised_regen,
            regen_delay: values.regen_delay,
            break_reduction: values.break_reduction,
            front_arc: _,
            parry_stun: _,
        } = *self;
        values
    }

    fn field(&mut self, param: Param) -> &mut f64 {
        match param {
            Param::ParryWindow => &mut self.parry_window,
            Param::GuardReduction => &mut self.guard_reduction,
            Param::GuardMeter => &mut self.guard_meter,
            Param::MeterRegen => &mut self.meter_regen,
            Param::BreakTime => &mut self.break_time,
            Param::LowerTime => &mut self.lower_time,
            Param::ParryCost => &mut self.parry_cost,
            Param::RaiseCost => &mut self.raise_cost,
            Param::RaisedRegen => &mut self.raised_regen,
            Param::RegenDelay => &mut self.regen_delay,
            Param::BreakReduction => &mut self.break_reduction,
            Param::FrontArc => self.front_arc.get_or_insert(Self::USUAL_ARC),
            Param::ParryStun => self.parry_stun.get_or_insert(0.0),
        }
    }
}
