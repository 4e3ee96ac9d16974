//! The job system, through a question whose pace the test sets.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::{Duration, Instant};

use guardsmith::editor::{Action, Answer, Asked, Editor, Question};
use guardsmith::sim::{Cancelled, Progress};
use serde::{Deserialize, Serialize};

/// How far [`Count`] may go.
static ALLOWED: AtomicU32 = AtomicU32::new(0);

#[derive(PartialEq, Serialize, Deserialize)]
struct Count(u32);

impl Question for Count {
    type Answer = u32;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<u32, Cancelled> {
        progress.plan(self.0.into());
        for reached in 0..self.0 {
            (asked.so_far)(reached);
            while ALLOWED.load(SeqCst) <= reached {
                progress.advance(0)?;
                std::thread::sleep(Duration::from_millis(1));
            }
            progress.advance(1)?;
        }
        Ok(self.0)
    }
}

fn count_until(editor: &mut Editor, allowed: u32) -> Answer<u32> {
    ALLOWED.store(allowed, SeqCst);
    let start = Instant::now();
    while editor.answer(Count(4)).latest.as_deref() != Some(&allowed) {
        assert!(start.elapsed() < Duration::from_secs(120), "the count never reached {allowed}");
        std::thread::sleep(Duration::from_millis(2));
        editor.poll();
    }
    editor.answer(Count(4))
}

#[test]
fn an_answer_comes_in_parts_shows_its_progress_and_can_be_cancelled_and_resumed() {
    let mut editor = Editor::new(None, Arc::new(|| {}));
    let part = count_until(&mut editor, 2);
    assert!(part.is_stale && part.is_partial);
    assert_eq!(part.progress, Some(0.5));

    editor.perform(Action::CancelWork);
    let cancelled = editor.answer(Count(4));
    assert!(cancelled.progress.is_none() && cancelled.has_fallen_behind && editor.questions.was_cancelled());

    editor.perform(Action::ResumeWork);
    let whole = count_until(&mut editor, 4);
    assert!(!whole.is_partial && whole.progress.is_none());
    assert_eq!(whole.fresh().as_deref(), Some(&4));
}
