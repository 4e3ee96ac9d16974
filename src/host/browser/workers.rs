//! Runs work in the browser's workers, each of which has its own copy of this program and shares no memory with it.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use wasm_bindgen::prelude::*;

use super::script;
use crate::host::{Arrival, Lane, Running, Waker, Work};
use crate::sim::Progress;

const PROGRESS_STEPS: f32 = 1000.0;

type Serve = fn(&[u8]) -> Option<Vec<u8>>;

thread_local! {
    static ORDERS: RefCell<HashMap<u32, Rc<dyn AnyOrder>>> = RefCell::default();
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
}

pub struct Workers {
    waker: Waker,
}

impl Workers {
    pub fn new(waker: Waker) -> Self {
        Self { waker }
    }

    pub fn start<W: Work>(&self, work: W, lane: Lane) -> Running<W::Output> {
        let id = LAST_ID.get().wrapping_add(1);
        LAST_ID.set(id);
        let (running, progress, sender) = Running::new(Arc::new(Ticket(id)));
        progress.plan(PROGRESS_STEPS as u64);
        let order = Rc::new(Order { work, progress, sender, waker: self.waker.clone() });
        ORDERS.with_borrow_mut(|orders| orders.insert(id, order));
        script::queue_work(id, lane == Lane::Slow);
        running
    }
}

/// Withdraws its order when it is dropped.
struct Ticket(u32);

impl Drop for Ticket {
    fn drop(&mut self) {
        ORDERS.with_borrow_mut(|orders| orders.remove(&self.0));
        script::cancel_work(self.0);
    }
}

struct Order<W: Work> {
    work: W,
    progress: Arc<Progress>,
    sender: Sender<Arrival<W::Output>>,
    waker: Waker,
}

trait AnyOrder {
    fn packed(&self) -> Option<Vec<u8>>;
    fn progress(&self) -> &Progress;
    fn deliver(&self, output: Option<&[u8]>, is_whole: bool);
}

impl<W: Work> AnyOrder for Order<W> {
    /// A function has the same address in every copy of the program, so the address says what kind of work this is.
    fn packed(&self) -> Option<Vec<u8>> {
        postcard::to_allocvec(&(serve::<W> as Serve as usize, &self.work)).ok()
    }

    fn progress(&self) -> &Progress {
        &self.progress
    }

    fn deliver(&self, output: Option<&[u8]>, is_whole: bool) {
        let output = output.and_then(|bytes| postcard::from_bytes(bytes).ok());
        self.sender.send(output.map_or(Arrival::Lost, if is_whole { Arrival::Whole } else { Arrival::Part })).ok();
        (self.waker)();
    }
}

fn order(id: u32) -> Option<Rc<dyn AnyOrder>> {
    ORDERS.with_borrow(|orders| orders.get(&id).cloned())
}

/// Called once a worker is free, so that work which is cancelled before its turn costs nothing.
#[wasm_bindgen(js_name = packWork)]
pub fn pack_work(id: u32) -> Option<Vec<u8>> {
    order(id)?.packed()
}

#[wasm_bindgen(js_name = workProgressed)]
pub fn work_progressed(id: u32, fraction: f32) {
    if let Some(order) = order(id) {
        order.progress().advance(((fraction - order.progress().fraction()) * PROGRESS_STEPS) as u64).ok();
    }
}

/// With no output, the work has failed.
#[wasm_bindgen(js_name = workDelivered)]
pub fn work_delivered(id: u32, output: Option<Vec<u8>>, is_whole: bool) {
    if let Some(order) = order(id) {
        order.deliver(output.as_deref(), is_whole);
    }
}

/// In a worker: does what [`pack_work`] packed.
#[wasm_bindgen(js_name = doWork)]
#[allow(unsafe_code)]
pub fn do_work(packed: &[u8]) -> Option<Vec<u8>> {
    let (address, work) = postcard::take_from_bytes::<usize>(packed).ok()?;
    // SAFETY: a worker is sent only what `packed` made in the same program, which starts with a `Serve`.
    let serve = unsafe { std::mem::transmute::<usize, Serve>(address) };
    serve(work)
}

fn serve<W: Work>(work: &[u8]) -> Option<Vec<u8>> {
    let so_far = |part| postcard::to_allocvec(&part).map_or((), |bytes| script::report_part(&bytes));
    let output = postcard::from_bytes::<W>(work).ok()?.run(&Progress::reporting(script::report_progress), &so_far);
    postcard::to_allocvec(&output.ok()?).ok()
}
