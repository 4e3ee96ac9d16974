//! What one tick of one guard costs, and that it never allocates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use guardsmith_runtime::{Guard, Values};

const BUDGET_NS: f64 = 10.0;
/// Rounds are short, so that most escape the scheduler, and no two replay the same input.
const ROUNDS: usize = 501;
const TICKS_A_ROUND: usize = 10_000;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Input {
    held: bool,
    damage: Option<f32>,
}

/// Irregular presses and hits, so that the branch predictor cannot learn the fight.
fn script(ticks_per_hit: u64) -> Vec<Input> {
    let (mut seed, mut held) = (1_u64, false);
    let mut below = |limit: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % limit
    };
    let mut input = || {
        held ^= below(30) == 0;
        Input { held, damage: (below(ticks_per_hit) == 0).then(|| 1.0 + below(30) as f32) }
    };
    (0..ROUNDS * TICKS_A_ROUND).map(|_| input()).collect()
}

fn every_extra_rule() -> Values {
    let mut values = Values::default();
    (values.parry_cost, values.raise_cost, values.raised_regen) = (-5.0, 2.0, -3.0);
    (values.regen_delay, values.break_reduction) = (0.25, 0.5);
    (values.raise_time, values.lower_after_parry) = (0.03, Some(0.05));
    (values.mash_penalty, values.block_stun) = (0.05, 0.1);
    values
}

fn nanoseconds_a_tick(values: Values, script: &[Input]) -> f64 {
    let mut guard = Guard::new(values);
    let start = Instant::now();
    for input in script {
        // As in a game, the guard lives in memory and its values are unknown to the compiler.
        let guard = black_box(&mut guard);
        if let Some(damage) = input.damage {
            black_box(guard.hit(f64::from(damage), true));
        }
        black_box(guard.step(input.held, black_box(1.0 / 60.0)));
    }
    start.elapsed().as_secs_f64() * 1e9 / script.len() as f64
}

fn main() {
    for (name, ticks_per_hit, values) in [
        ("a hit every 20 ticks", 20, Values::default()),
        ("a hit on every tick", 1, Values::default()),
        ("every extra rule, a hit every 20 ticks", 20, every_extra_rule()),
    ] {
        let at_start = ALLOCATIONS.load(Ordering::Relaxed);
        let script = script(ticks_per_hit);
        let before = ALLOCATIONS.load(Ordering::Relaxed);
        assert!(before > at_start, "the counter missed the script's allocation");

        let mut rounds: [f64; ROUNDS] =
            std::array::from_fn(|round| nanoseconds_a_tick(values, &script[round * TICKS_A_ROUND..][..TICKS_A_ROUND]));
        let allocations = ALLOCATIONS.load(Ordering::Relaxed) - before;
        rounds.sort_by(f64::total_cmp);
        let (best, median) = (rounds[0], rounds[ROUNDS / 2]);
        let share = 100.0 * median / BUDGET_NS;
        println!(
            "tick, {name}: median {median:.2} ns, best {best:.2} ns \
             ({share:.0}% of the {BUDGET_NS} ns budget), {allocations} allocations"
        );
        assert_eq!(allocations, 0);
    }
    println!("a guard is {} bytes", size_of::<Guard>());
}
