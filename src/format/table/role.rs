//! What a column can hold, and the headers that say so.

/// How a role's cells are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A length or a moment.
    Time,
    Number,
    Share,
    Switch,
    Text,
}

/// What a role describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Of {
    /// A move, or an attack in a script.
    Either,
    Attack,
    Move,
    Enemy,
}

struct Row {
    name: &'static str,
    title: &'static str,
    kind: Kind,
    of: Of,
    /// In lower case and without spaces: the plain ones, then those as good as each other, then the rest in order.
    headers: [&'static str; 3],
}

macro_rules! roles {
    ($($role:ident: $name:literal, $title:literal, $kind:ident, $of:ident, $headers:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Role {
            $($role),*
        }

        const ROWS: &[Row] =
            &[$(Row { name: $name, title: $title, kind: Kind::$kind, of: Of::$of, headers: $headers }),*];

        impl Role {
            pub const ALL: [Self; ROWS.len()] = [$(Self::$role),*];
        }
    };
}

roles! {
    Name: "name", "Name", Text, Either, [
        "name",
        "attackname atkname movename attack move",
        "displayname skill skillname ability abilityname action motion command input notation animation moveid \
         attackid id",
    ];
    Attacker: "attacker", "Enemy", Text, Either, [
        "attacker",
        "attackername",
        "enemy enemyname enemytype character charactername boss bossname monster monstername mob fighter char chara \
         enemyid characterid fullname model",
    ];
    Time: "time", "Time in the fight", Time, Attack,
        ["time at frame tick", "frames ticks seconds ms hittime hitframe", "timestamp"];
    Damage: "damage", "Damage", Number, Either, [
        "damage dmg",
        "",
        "basedamage basedmg hitdamage attackdamage healthdamage hpdamage hpdmg physicaldamage damageperhit",
    ];
    GuardDamage: "guardDamage", "Guard damage", Number, Either,
        ["guarddamage", "", "guarddmg staminadamage staminadmg posturedamage posturedmg shielddamage"];
    Startup: "startup", "Wind-up", Time, Either,
        ["startup", "startuptime windup", "winduptime telegraph anticipation tell impact imp"];
    Active: "active", "Active", Time, Either, ["active", "activetime", ""];
    Recovery: "recovery", "Recovery", Time, Either, ["recovery", "recoverytime", "recover recov endlag"];
    FirstActive: "firstActive", "First active moment", Time, Move, [
        "firstactive",
        "",
        "activestart activefrom startactive hitstart hitboxstart activation firsthit start",
    ];
    LastActive: "lastActive", "Last active moment", Time, Move,
        ["lastactive", "", "activeend activeto activeuntil endactive hitend hitboxend deactivation end"];
    ActiveFrames: "activeFrames", "Active from–to", Time, Move, ["", "", "activewindow activerange hitwindow hitboxactive"];
    Total: "total", "Whole move", Time, Move,
        ["total", "", "duration length framecount framenumber numframes animationlength"];
    Hit: "hit", "Hit’s number", Number, Move, ["hit", "", "hitnumber hitno hitnum hitindex hitid phaseordinal ordinal"];
    Blind: "blind", "Held pose", Time, Either, ["blind", "", "blindwait"];
    FollowUps: "followUps", "Follow-ups", Text, Either, ["followups", "", ""];
    Unblockable: "unblockable", "Can't block", Switch, Either, ["unblockable", "", ""];
    Blockable: "blockable", "Blockable", Switch, Either, ["blockable", "", "canblock canbeblocked guardable"];
    Parryable: "parryable", "Parryable", Switch, Either,
        ["parryable", "", "parriable canparry canbeparried deflectable"];
    Unparryable: "unparryable", "Can't parry", Switch, Either, ["unparryable", "", "unparriable"];
    ParryOnly: "parryOnly", "Parry only", Switch, Either, ["parryonly", "", "mustparry"];
    Dodgeable: "dodgeable", "Dodgeable", Switch, Either, ["dodgeable", "", "dodgable candodge canbedodged"];
    Undodgeable: "undodgeable", "Can't dodge", Switch, Either, ["undodgeable", "", "undodgable"];
    Chip: "chip", "Chip damage", Share, Either, ["chip", "", "chipshare chippercent chipdamage"];
    BlockStun: "blockStun", "Block stun", Time, Either, ["blockstun", "", "guardstun"];
    Angle: "angle", "Angle", Number, Attack, ["angle direction", "dir", ""];
    Weight: "weight", "Weight", Number, Move, ["weight", "", ""];
    Cooldown: "cooldown", "Cooldown", Time, Move, ["cooldown", "", "cd"];
    Phases: "phases", "In phases", Text, Move, ["phases phase", "", "bossphase"];
    Arc: "arc", "Arc", Number, Move, ["arc", "", "swingarc"];
    Knockback: "knockback", "Knockback", Number, Move, ["knockback", "", ""];
    Combo: "combo", "Combo’s moves", Text, Move, ["combomoves", "", "moves"];
    Health: "health", "Enemy’s health", Number, Enemy,
        ["health hp", "", "maxhealth maxhp healthmax hpmax hitpoints enemyhealth enemyhp bosshealth bosshp"];
    Posture: "posture", "Enemy’s posture", Number, Enemy, ["posture", "", "maxposture enemyposture"];
    PostureRegen: "postureRegen", "Posture regen", Number, Enemy, ["postureregen", "", "posturerecovery"];
    Stagger: "stagger", "Stagger", Time, Enemy, ["stagger", "", ""];
    StaggerDamage: "staggerDamage", "Stagger damage", Share, Enemy, ["staggerdamage", "", ""];
    PauseMin: "pauseMin", "Shortest pause", Time, Enemy, ["pausemin minpause", "", "pauseticksmin"];
    PauseMax: "pauseMax", "Longest pause", Time, Enemy, ["pausemax maxpause", "", "pauseticksmax"];
    PhasesBelow: "phasesBelow", "Phases begin below", Text, Enemy, ["phasesbelow phasebelow", "", ""];
    PhasesSpeed: "phasesSpeed", "Phases’ speed", Text, Enemy, ["phasesspeed phasespeed", "", ""];
    PhasesPause: "phasesPause", "Phases’ pauses", Text, Enemy, ["phasespause phasepause", "", "phasespauseticks"];
}

impl Role {
    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    /// As `--column` spells it.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// In a designer's words.
    pub fn title(self) -> &'static str {
        self.row().title
    }

    pub(super) fn kind(self) -> Kind {
        self.row().kind
    }

    pub fn is_time(self) -> bool {
        self.kind() == Kind::Time
    }

    pub(super) fn is_of_enemy(self) -> bool {
        self.row().of == Of::Enemy
    }

    pub(super) fn applies(self, is_move_list: bool) -> bool {
        self.row().of == Of::Either || (self.row().of == Of::Attack) != is_move_list
    }

    /// A table of moves needs one such column.
    pub(super) fn tells_of_a_move(self) -> bool {
        use Role::*;
        matches!(self, Damage | GuardDamage | Startup | Active | Recovery | FirstActive | ActiveFrames)
    }

    /// Each with its rank: of several columns for one role, that of the lowest is read.
    pub(super) fn headers(self) -> impl Iterator<Item = (&'static str, usize)> {
        let [plain, near, far] = self.row().headers.map(str::split_whitespace);
        // `Base damage` goes ahead of a `Damage` with a remark.
        let far = far.zip(Self::NEAR + 1..).map(|(it, rank)| (it, if it.starts_with("base") { 1 } else { rank }));
        plain.map(|it| (it, 0)).chain(near.map(|it| (it, Self::NEAR))).chain(far)
    }

    pub(super) const NEAR: usize = 2;
}
