//! Fights and players written the plain way: one thread, and the runtime stepped on every tick.
//!
//! The tests hold the simulation to its results.

use guardsmith::model::{Fight, Metric, Player};
use guardsmith::sim::{Schedule, Setup, Strike};
use guardsmith::units::ticks;
use guardsmith_runtime::{Guard, Outcome, State, TOLERANCE};
use rand::RngExt;
use rand_distr::StandardNormal;
use rand_pcg::Pcg64Mcg;

pub type Figures = [f64; Metric::ALL.len()];

pub struct PlainFight<'a> {
    fight: &'a Fight,
    schedule: Schedule,
    /// By attack, the index of the first attack of the same attacker.
    attackers: Vec<usize>,
}

struct World<'a> {
    plain: &'a PlainFight<'a>,
    guard: Guard,
    frame_time: f64,
    next_strike: usize,
    /// By attacker, the ticks of the stun.
    stuns: Vec<std::ops::Range<u32>>,
}

impl<'a> PlainFight<'a> {
    pub fn new(fight: &'a Fight, rate: u32) -> Self {
        let first_of = |name| fight.attacks.iter().position(|attack| &attack.attacker == name).unwrap();
        let attackers = fight.attacks.iter().map(|attack| first_of(&attack.attacker)).collect();
        Self { fight, schedule: Schedule::new(fight, rate, &Default::default()), attackers }
    }

    pub fn means(&self, setup: &Setup, player: Player, runs: u32) -> Figures {
        let mut sums = Figures::default();
        for run in 0..runs {
            sums.iter_mut().zip(self.run(setup, player, run)).for_each(|(sum, figure)| *sum += figure);
        }
        sums.map(|sum| sum / f64::from(runs))
    }

    pub fn run(&self, setup: &Setup, player: Player, run: u32) -> Figures {
        let [window, wait] = [setup.values.parry_window, setup.values.lower_time]
            .map(|length| ticks::in_length(length, self.schedule.rate));
        let mut draws = setup.draws(player, run);
        match player {
            Player::Idle => self.fight(setup, |_, _| false),
            Player::Turtle => self.fight(setup, |_, world| !world.guard.release_owed()),
            Player::Script => {
                let mut holds = self.schedule.holds.iter().peekable();
                self.fight(setup, |tick, _| {
                    holds.next_if(|hold| hold.end <= tick);
                    holds.peek().is_some_and(|hold| hold.start <= tick)
                })
            }
            Player::Tapper => {
                let period = window.max(1) + wait + 1;
                let mut phase = (draws.random::<f64>() * f64::from(period)) as u32;
                self.fight(setup, |_, _| {
                    let held = phase < window.max(1);
                    phase = if phase + 1 == period { 0 } else { phase + 1 };
                    held
                })
            }
            _ => {
                let mut aimer = Aimer { setup, player, window, wait, draws, seen: 0, press: u32::MAX, replan: 0 };
                self.fight(setup, |tick, world| aimer.button(tick, world))
            }
        }
    }

    fn fight(&self, setup: &Setup, mut button: impl FnMut(u32, &World) -> bool) -> Figures {
        let Self { fight, schedule, .. } = self;
        let rate = f64::from(schedule.rate);
        let guard = Guard::new(setup.values.for_guard()).with_meter(fight.start_meter.unwrap_or(f64::INFINITY));
        let stuns = vec![0..0; self.attackers.len()];
        let mut world = World { plain: self, guard, frame_time: 1.0 / rate, next_strike: 0, stuns };
        let (mut through, mut parries, mut blocks, mut breaks, mut chances) = (0.0, 0.0, 0.0, 0.0, 0.0);
        let (mut health, mut lowest, mut exposed_from) = (fight.health, guard.meter(), 0);
        let (mut first_break, mut death) = (None, None);
        for tick in 0..=schedule.last_tick {
            let held = button(tick, &world);
            while let Some(strike) = schedule.strikes.get(world.next_strike).filter(|strike| strike.tick == tick) {
                world.next_strike += 1;
                let Some((outcome, damage)) = world.land(strike) else { continue };
                chances += f64::from(strike.parryable());
                match outcome {
                    Outcome::Parried => parries += 1.0,
                    Outcome::Blocked => blocks += 1.0,
                    Outcome::Broke => {
                        breaks += 1.0;
                        first_break.get_or_insert(f64::from(tick) / rate);
                    }
                    _ => {}
                }
                through += damage;
                lowest = lowest.min(world.guard.meter());
                if damage > 0.0 && tick >= exposed_from {
                    health -= damage;
                    if fight.hit_protection > 0.0 {
                        exposed_from = tick + ticks::in_length(fight.hit_protection, schedule.rate) + 1;
                    }
                    if health <= TOLERANCE {
                        health = 0.0;
                        death.get_or_insert(f64::from(tick) / rate);
                    }
                }
            }
            world.guard.step(held, world.frame_time);
            lowest = lowest.min(world.guard.meter());
        }
        let share = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
        Metric::ALL.map(|metric| match metric {
            Metric::DamageThrough => through,
            Metric::DamageShare => share(through, schedule.total_damage),
            Metric::Parries => parries,
            Metric::Blocks => blocks,
            Metric::Breaks => breaks,
            Metric::ParryShare => share(parries, chances),
            Metric::BreaksPerMinute => breaks / (fight.duration / 60.0),
            Metric::LowestMeter => lowest,
            Metric::FinalMeter => world.guard.meter(),
            Metric::FinalHealth => health,
            Metric::DeathShare => death.is_some().into(),
            Metric::BreakShare => first_break.is_some().into(),
            Metric::FirstBreakTime => first_break.unwrap_or(fight.duration),
            Metric::SurvivalTime => death.unwrap_or(fight.duration),
            _ => 0.0,
        })
    }
}

impl World<'_> {
    fn is_cancelled(&self, strike: &Strike) -> bool {
        self.stuns[self.plain.attackers[strike.attack]].contains(&strike.tick)
    }

    fn land(&mut self, strike: &Strike) -> Option<(Outcome, f64)> {
        if self.is_cancelled(strike) {
            return None;
        }
        let hit = self.guard.take(strike.blow(), strike.guardable());
        if hit.outcome == Outcome::Parried {
            let stun = strike.tick + 1..strike.tick + 1 + self.plain.schedule.stun_ticks;
            self.stuns[self.plain.attackers[strike.attack]] = stun;
        }
        Some((hit.outcome, hit.through))
    }

    /// Whether a button held from tick `from` through tick `to` would end in a break.
    fn holding_breaks(&self, from: u32, to: u32) -> bool {
        let mut ahead = World { stuns: self.stuns.clone(), ..*self };
        let mut coming = self.plain.schedule.strikes[self.next_strike..].iter().peekable();
        (from..=to).any(|tick| {
            while let Some(strike) = coming.next_if(|strike| strike.tick == tick) {
                if matches!(ahead.land(strike), Some((Outcome::Broke, _))) {
                    return true;
                }
            }
            ahead.guard.step(true, self.frame_time);
            false
        })
    }
}

struct Aimer<'a> {
    setup: &'a Setup,
    player: Player,
    window: u32,
    wait: u32,
    draws: Pcg64Mcg,
    /// How many strikes have been aimed at or passed over.
    seen: usize,
    press: u32,
    /// The tick after the attack that is aimed at.
    replan: u32,
}

impl Aimer<'_> {
    #[inline]
    fn button(&mut self, tick: u32, world: &World) -> bool {
        if tick == self.replan {
            self.plan(tick, world);
        }
        let last_chance = tick >= self.press && tick + 2 >= self.replan;
        if self.player == Player::BreakDodger && last_chance && world.holding_breaks(tick, self.replan - 1) {
            self.press = u32::MAX;
        }
        tick >= self.press
    }

    fn plan(&mut self, tick: u32, world: &World) {
        let holding = self.press < tick;
        (self.press, self.replan) = (u32::MAX, u32::MAX);
        while let Some(strike) = world.plain.schedule.strikes.get(self.seen) {
            self.seen += 1;
            let Some(miss) = strike.blockable().then(|| self.draws.sample::<f64, _>(StandardNormal)) else { continue };
            if strike.tick < tick || world.is_cancelled(strike) {
                continue;
            }
            let (lands, window) = (f64::from(strike.tick), f64::from(self.window));
            let can_time = self.window > 0 && !strike.unparryable && strike.startup + TOLERANCE >= 0.25;
            let (aim, error) =
                match self.setup.players.skill(self.player).map(|it| (it.bias, it.spread)).filter(|_| can_time) {
                    Some((bias, spread)) => (lands - (window + 1.0) / 2.0, bias + miss * spread),
                    None => (lands - window - 1.0, 0.0),
                };
            let press = (aim + error * f64::from(world.plain.schedule.rate) + 0.5) as u32;
            let keeps_holding = holding && !world.guard.release_owed() && f64::from(self.ready(tick, world)) > aim;
            self.press = if keeps_holding { tick } else { press.max(tick + u32::from(holding)) };
            self.replan = strike.tick + 1;
            return;
        }
    }

    /// The first tick on which the guard could rise again, were the button let go on `tick`.
    fn ready(&self, mut tick: u32, world: &World) -> u32 {
        let mut guard = world.guard;
        if guard.state().is_raised() {
            return tick + self.wait + 1;
        }
        while guard.state() != State::Open {
            guard.step(false, world.frame_time);
            tick += 1;
        }
        tick
    }
}
