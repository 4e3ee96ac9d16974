#[derive(Clone, Copy, Debug)]
pub enum PlayAction {
    /// This many seconds of real time have passed.
    Elapse(f64),
    PlayOrPause,
    Seek(u32),
    PlayFrom(u32),
    StepTicks(i32),
    /// Goes to the next or previous hit or hold, and selects it.
    StepHit {
        forwards: bool,
    },
    StepHold {
        forwards: bool,
    },
    SetLooping(bool),
    SetSpeed(f64),
    /// Starts a take after a count-in or, during one, starts it again at once. In an encounter, starts a round.
    StartTake,
    EndTake,
    KeepTake,
    Button(bool),
    /// −1 turns the defender left, 1 right, and 0 stops.
    Turn(i8),
    LoseFocus,
    SaveTiming,
    ForgetTiming,
}
