//! A real Bevy app with no window, whose asset folder is watched.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetLoadFailedEvent, AssetPlugin, AssetServer};
use bevy_ecs::prelude::*;
use bevy_guardsmith::{
    Defender, Guard, GuardPlugin, GuardPreset, GuardRecorder, GuardState, GuardTransition, IncomingHit, Outcome,
    ResolvedHit,
};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use tempfile::TempDir;

/// Byte for byte what Guardsmith exports; its own tests check that.
const RON: &str = include_str!("standard.guard.ron");
const JSON: &str = include_str!("standard.guard.json");

struct Game {
    app: App,
    assets: TempDir,
    file: &'static str,
    player: Entity,
}

impl Game {
    fn start(file: &'static str, text: &str, rate: f64) -> Self {
        let assets = TempDir::new().unwrap();
        std::fs::write(assets.path().join(file), text).unwrap();
        let file_path = assets.path().canonicalize().unwrap().to_str().unwrap().to_owned();
        let watched = AssetPlugin { file_path, watch_for_changes_override: Some(true), ..Default::default() };
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, watched, GuardPlugin))
            .insert_resource(Time::<Fixed>::from_hz(rate))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        let preset = app.world().resource::<AssetServer>().load(file);
        let player = app.world_mut().spawn(Defender::new(preset)).id();
        Self { app, assets, file, player }
    }

    fn loaded(file: &'static str, text: &str, rate: f64) -> Self {
        let mut game = Self::start(file, text, rate);
        game.wait_for(|game| game.defender().guard);
        game
    }

    /// As Guardsmith does it: written aside, then renamed into place.
    fn export(&self, text: &str) {
        let aside = self.assets.path().join("export.tmp");
        std::fs::write(&aside, text).unwrap();
        std::fs::rename(aside, self.assets.path().join(self.file)).unwrap();
    }

    fn wait_for<T>(&mut self, mut found: impl FnMut(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            self.app.update();
            if let Some(found) = found(self) {
                return found;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn wait_for_refusal(&mut self) -> String {
        self.wait_for(|game| game.take::<AssetLoadFailedEvent<GuardPreset>>().pop()).error.to_string()
    }

    fn defender(&mut self) -> Mut<'_, Defender> {
        self.app.world_mut().get_mut(self.player).unwrap()
    }

    fn guard(&mut self) -> Guard {
        self.defender().guard.unwrap()
    }

    fn recorder(&mut self) -> Mut<'_, GuardRecorder> {
        self.app.world_mut().resource_mut()
    }

    fn ticks_until(&mut self, held: bool, state: GuardState) -> u32 {
        self.defender().held = held;
        let reached = (1..100).find(|_| {
            self.app.update();
            self.guard().state() == state
        });
        reached.expect("the state is reached")
    }

    fn take<M: Message>(&mut self) -> Vec<M> {
        self.app.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }

    fn resolve(&mut self, hit: IncomingHit) -> ResolvedHit {
        self.app.world_mut().write_message(hit);
        self.app.update();
        let [resolved] = self.take()[..] else { panic!("one hit has one result") };
        resolved
    }

    /// One tick with one hit from the front.
    fn hit(&mut self, damage: f64) -> (Outcome, f64) {
        let resolved = self.resolve(IncomingHit::new(self.player, damage, true));
        (resolved.outcome, (resolved.through * 1000.0).round() / 1000.0)
    }

    /// Presses with a hit on every tick, and counts the parries. The last hit is a block of 20.
    fn count_parries(&mut self) -> usize {
        self.defender().held = true;
        assert_eq!(self.hit(20.0), (Outcome::Unguarded, 20.0));
        (0..100).take_while(|_| self.hit(20.0).0 == Outcome::Parried).count()
    }
}

#[test]
fn a_running_fight_follows_exports_and_outlives_a_bad_one() {
    for (file, text) in [("standard.guard.ron", RON), ("standard.guard.json", JSON)] {
        let mut game = Game::loaded(file, text, 60.0);
        assert_eq!(game.count_parries(), 9);
        assert_eq!((game.hit(5.0), game.guard().meter()), ((Outcome::Blocked, 1.0), 35.0));

        game.export(&text.replace(": 0.8,", ": 0.5,").replace(": 60.0,", ": 30.0,"));
        game.wait_for(|game| (game.guard().values().guard_reduction == 0.5).then_some(()));
        assert_eq!((game.guard().state(), game.guard().meter()), (GuardState::Guard, 30.0));
        assert_eq!(game.hit(10.0), (Outcome::Blocked, 5.0));

        game.export(&text.replace(": 0.8,", ": 80,"));
        let refusal = game.wait_for_refusal();
        assert!(refusal.contains("guardReduction is 80, but must be from 0 to 1"), "{refusal}");
        assert_eq!(game.hit(10.0), (Outcome::Blocked, 5.0));

        game.export(text);
        game.wait_for(|game| (game.guard().values().guard_reduction == 0.8).then_some(()));
        game.take::<GuardTransition>();
        assert_eq!(game.hit(11.0), (Outcome::Broke, 11.0));
        let [edge] = game.take::<GuardTransition>()[..] else { panic!("one edge") };
        assert_eq!((edge.defender, edge.from, edge.to), (game.player, GuardState::Guard, GuardState::Broken));
    }
}

#[test]
fn the_window_lasts_the_editors_ticks_at_every_rate() {
    let parries = [30.0, 50.0, 60.0, 64.0, 144.0].map(|rate| Game::loaded("a.guard.ron", RON, rate).count_parries());
    assert_eq!(parries, [5, 8, 9, 10, 22]);
}

#[test]
fn a_rounded_timestep_gives_the_presets_ticks() {
    let parries = [0.0166, 0.01666, 0.016_666].map(|step| Game::loaded("a.guard.ron", RON, 1.0 / step).count_parries());
    assert_eq!(parries, [9; 3]);
}

#[test]
fn the_arc_and_stun_follow_the_preset() {
    let mut game = Game::loaded("a.guard.json", JSON, 60.0);
    assert_eq!((game.defender().front_arc(), game.defender().parry_stun()), (None, None));
    game.export(&JSON.replace(r#""parryTicks": 9"#, r#""frontArc": 120, "parryStun": 0.5"#));
    assert_eq!(game.wait_for(|game| game.defender().front_arc()), 120.0);
    assert_eq!(game.defender().parry_stun(), Some(0.5));
}

#[test]
fn hits_and_presets_follow_the_extra_rules() {
    let extras = r#""parryCost": -4, "raiseCost": 10, "raisedRegen": 60, "regenDelay": 0.05, "breakReduction": 0.5"#;
    let mut game = Game::loaded("a.guard.json", &JSON.replace(r#""parryTicks": 9"#, extras), 60.0);
    game.defender().held = true;
    let meters = [(); 5].map(|()| {
        game.app.update();
        game.guard().meter().round()
    });
    assert_eq!(meters, [50.0, 50.0, 50.0, 50.0, 51.0]);
    assert_eq!((game.hit(20.0), game.guard().meter().round()), ((Outcome::Parried, 0.0), 56.0));

    let mut sweep = IncomingHit::new(game.player, 1.0, true).with_parryable(false);
    sweep.damage = 6.0;
    assert_eq!((game.resolve(sweep).outcome, game.guard().meter().round()), (Outcome::Blocked, 50.0));
    game.take::<GuardTransition>();
    let bash = game.resolve(sweep.with_guard_damage(51.0));
    assert_eq!((bash.outcome, bash.through), (Outcome::Broke, 3.0));
    let entered: Vec<_> = game.take::<GuardTransition>().iter().map(|edge| edge.to).collect();
    assert_eq!(entered, [GuardState::Guard, GuardState::Broken]);
}

#[test]
fn hits_and_presets_follow_the_parry_rules_and_a_clone_rolls_them_back() {
    let rules = r#""raiseTime": 0.05, "lowerAfterParry": 0, "mashPenalty": 0.05, "mashReset": 2, "blockStun": 0.1"#;
    let mut game = Game::loaded("a.guard.json", &JSON.replace(r#""parryTicks": 9"#, rules), 60.0);
    game.defender().held = true;
    let rising = [(); 5].map(|()| game.hit(1.0).0);
    assert_eq!(rising, [[Outcome::Unguarded; 4].as_slice(), &[Outcome::Parried]].concat()[..]);
    assert_eq!(game.ticks_until(false, GuardState::Open), 1);
    assert_eq!(game.ticks_until(true, GuardState::Guard), 1 + 3 + 9);

    let (plain, saved) = (IncomingHit::new(game.player, 10.0, true), game.defender().clone());
    assert_eq!(game.resolve(plain.with_parry_only(true)).outcome, Outcome::Unguarded);
    assert_eq!(game.resolve(plain.with_chip(Some(0.5))).through, 5.0);
    assert_eq!(game.ticks_until(false, GuardState::Lowering), 6);
    *game.defender() = saved;
    game.resolve(plain.with_block_stun(Some(0.2)));
    assert_eq!(game.ticks_until(false, GuardState::Lowering), 12);
    assert_eq!(game.ticks_until(false, GuardState::Open), 18);
    assert_eq!(game.ticks_until(true, GuardState::Guard), 1 + 3 + 6);
}

#[test]
fn the_recorder_logs_one_defenders_presses_and_hits() {
    let (mut game, folder) = (Game::loaded("a.guard.ron", RON, 60.0), TempDir::new().unwrap());
    let (player, knight) = (game.player, game.app.world_mut().spawn_empty().id());
    let bystander = game.defender().clone();
    let bystander = game.app.world_mut().spawn(bystander).id();
    game.recorder().begin(knight, "Knight", "Unseen");
    game.recorder().start(player, folder.path(), "A", 60).unwrap();
    game.recorder().begin(knight, "Knight", "Slash");
    game.resolve(IncomingHit::new(bystander, 5.0, true).by(knight));
    game.ticks_until(true, GuardState::Guard);
    game.resolve(IncomingHit::new(player, 20.0, true).by(knight).with_angle(30.0));
    game.recorder().end(knight);
    let path = std::fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let expected = r#"tester,tick (60fps),event,enemy,move,damage,guardDamage,angle,outcome
"A",0,begin,"Knight","Slash",,,,
"A",1,press,"","",,,,
"A",11,hit,"Knight","Slash",20,20,30,blocked
"A",12,end,"Knight","Slash",,,,
"#;
    assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn a_paused_guard_keeps_its_window() {
    let mut game = Game::loaded("a.guard.ron", RON, 60.0);
    game.defender().held = true;
    game.app.update();
    game.defender().paused = true;
    let before = game.guard();
    (0..20).for_each(|_| game.app.update());
    assert_eq!((game.guard(), before.state()), (before, GuardState::Parry));
}

#[test]
fn without_a_good_preset_or_a_defender_hits_are_unguarded() {
    let mut game = Game::start("a.guard.ron", &RON.replace("version: 1", "version: 4"), 60.0);
    game.defender().held = true;
    assert!(game.wait_for_refusal().contains("version is 4"));
    assert_eq!([game.hit(20.0), game.hit(20.0)], [(Outcome::Unguarded, 20.0); 2]);

    let barrel = game.app.world_mut().spawn_empty().id();
    let resolved = game.resolve(IncomingHit::new(barrel, 7.0, true).by(game.player));
    assert_eq!((resolved.outcome, resolved.through), (Outcome::Unguarded, 7.0));
    assert_eq!((resolved.hit.target, resolved.hit.attacker), (barrel, Some(game.player)));

    game.export(RON);
    assert_eq!(game.wait_for(|game| game.defender().guard).meter(), 60.0);
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl std::io::Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_game_at_another_rate_is_warned_once() {
    let log = Log::default();
    let writer = log.clone();
    tracing_subscriber::fmt().with_writer(move || writer.clone()).init();
    for (name, rate) in [("Matching", 60.0), ("Matching, rounded", 1.0 / 0.01666), ("Stretched", 64.0)] {
        let mut game = Game::loaded("a.guard.ron", &RON.replace("Standard", name), rate);
        (0..10).for_each(|_| game.app.update());
    }
    let log = String::from_utf8(log.0.lock().unwrap().clone()).unwrap();
    assert_eq!(log.matches("\"Stretched\" was tuned at 60 Hz, but FixedUpdate runs at 64 Hz").count(), 1, "{log}");
    assert!(!log.contains("Matching"), "{log}");
}
