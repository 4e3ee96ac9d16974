//! Reads when a row's hits land and what they deal, from lengths or from moments.

use super::cells::snapped;
use super::entry::Entry;
use super::error::TableError;
use super::notes::{Note, USUAL_GAP};
use super::role::Role;
use super::said::{Said, SaidHit};
use super::source::NO_COLUMN;
use crate::units::quantity::TimeUnit;

impl Entry<'_> {
    /// `moments` are when its hits land, in a table that has times.
    pub fn hits(&mut self, said: &mut Said, moments: &[f64]) -> Result<(), TableError> {
        let (cells, fps) = (self.cells, self.cells.header.fps(Role::Time));
        let lacks_damage = self.row.cell(Role::Damage) == NO_COLUMN;
        self.assumed.extend(lacks_damage.then_some((Note::Empty, Role::Damage)));
        let damages = match cells.header.has(Role::Damage) && !lacks_damage {
            true => Some(self.required(Role::Damage, |cell, assumed| cells.damages(cell, Role::Damage, assumed))?),
            false => None,
        };
        for role in [Role::Startup, Role::Recovery, Role::Blind] {
            said.set(role, self.length(role, |cell, assumed| cells.length(cell, role, assumed))?);
        }
        let own_moments = self.moments(said)?;
        let moments = if own_moments.is_empty() { moments } else { &own_moments };
        let mut stretches =
            self.length(Role::Active, |cell, assumed| cells.stretches(cell, assumed))?.unwrap_or_default();
        let listed = damages.as_ref().map_or(1, Vec::len);
        let gaps: Vec<Option<f64>> = if moments.len() > 1 {
            stretches.drain(..if stretches.len() == moments.len() { moments.len() - 1 } else { 0 });
            moments.windows(2).map(|pair| Some(snapped(pair[1] - pair[0], fps))).collect()
        } else if stretches.len() == listed {
            stretches.drain(..listed - 1).map(Some).collect()
        } else {
            self.assumed.extend((listed > 1).then_some((Note::UsualGap, Role::Damage)));
            vec![None; listed - 1]
        };
        self.assumed.extend((stretches.len() > 1).then_some((Note::Summed, Role::Active)));
        said.set(Role::Active, (!stretches.is_empty()).then(|| cells.sum(&stretches)));

        let damages = self.for_each_hit(damages, gaps.len() + 1, Role::Damage)?;
        let costs =
            self.optional(Role::GuardDamage, |cell, assumed| cells.damages(cell, Role::GuardDamage, assumed))?;
        let costs = self.for_each_hit(costs, gaps.len() + 1, Role::GuardDamage)?;
        said.set(Role::Damage, damages[0]);
        said.set(Role::GuardDamage, costs[0]);
        let hit =
            |(at, after): (usize, _)| SaidHit { after, damage: damages[at + 1], guard_damage: costs[at + 1].map(Some) };
        // One number says nothing of further hits, unless the table gives each hit a row.
        if !gaps.is_empty() || cells.header.has(Role::Hit) {
            said.follow_ups = Some(gaps.into_iter().enumerate().map(hit).collect());
        }
        self.listed_follow_ups(said)?;
        self.total(said, !own_moments.is_empty());
        Ok(())
    }

    /// When each hit begins, where the table gives moments within the move. Sets the wind-up and the active time.
    fn moments(&mut self, said: &mut Said) -> Result<Vec<f64>, TableError> {
        let cells = self.cells;
        let role = if cells.header.has(Role::ActiveFrames) { Role::ActiveFrames } else { Role::FirstActive };
        let spans = self.length(role, |cell, assumed| cells.spans(cell, role, assumed))?.unwrap_or_default();
        let starts: Vec<f64> = spans.iter().map(|&(start, _)| start).collect();
        if !said.has(Role::Startup) || role == Role::FirstActive {
            said.set(Role::Startup, starts.first().copied());
        }
        let ends = self.optional(Role::LastActive, |cell, assumed| cells.spans(cell, Role::LastActive, assumed))?;
        let (end, role) = match (ends.as_ref().and_then(|ends| ends.last()), spans.last()) {
            (Some(&(end, _)), _) => (Some(end), Role::LastActive),
            (None, Some(&(start, end))) if role == Role::ActiveFrames => (end.or(Some(start)), role),
            _ => (None, role),
        };
        if let Some((start, end)) = starts.last().copied().or(said.get(Role::Startup)).zip(end) {
            if end < start {
                return Err(
                    self.error(role, "the hit ends before it begins; if this is a length, make it the active time")
                );
            }
            let is_empty = end == 0.0;
            let active = if is_empty { 0.0 } else { end - start + self.one_frame(role) };
            said.set(Role::Active, Some(snapped(active, cells.header.fps(role))));
        }
        Ok(starts)
    }

    /// Frames 7 to 9 are three, while 0.7 s to 0.9 s is 0.2 s.
    fn one_frame(&self, role: Role) -> f64 {
        let header = self.cells.header;
        if header.unit(role) == TimeUnit::Frames { 1.0 / f64::from(header.fps(role)) } else { 0.0 }
    }

    fn total(&mut self, said: &mut Said, has_moments: bool) {
        if said.has(Role::Startup) && said.has(Role::Recovery) {
            return;
        }
        let cells = self.cells;
        let Some(total) = self.extra(Role::Total, |cell, assumed| cells.length(cell, Role::Total, assumed)) else {
            return;
        };
        if said.get(Role::Startup).is_some_and(|startup| total < startup) {
            return self.assumed.push((Note::LeftOut, Role::Total));
        }
        // The first active frame is counted in both the wind-up and the active time.
        let shared = if has_moments || cells.header.has(Role::LastActive) { self.one_frame(Role::Total) } else { 0.0 };
        said.set(Role::Total, Some(snapped(total + shared, cells.header.fps(Role::Total))));
    }

    fn listed_follow_ups(&mut self, said: &mut Said) -> Result<(), TableError> {
        let cells = self.cells;
        let has_others = said.follow_ups.as_ref().is_some_and(|hits| !hits.is_empty());
        match self.optional(Role::FollowUps, |cell, _| cells.follow_ups(cell))? {
            Some(_) if has_others => {
                return Err(self.error(Role::FollowUps, "another cell lists several hits too; keep one of the two"));
            }
            Some(hits) => said.follow_ups = Some(hits.into_iter().map(SaidHit::from).collect()),
            None if cells.header.is_exported() && !has_others => said.follow_ups = Some(Vec::new()),
            None => {}
        }
        Ok(())
    }

    /// One amount stands for every hit.
    fn for_each_hit(&self, amounts: Option<Vec<f64>>, hits: usize, role: Role) -> Result<Vec<Option<f64>>, TableError> {
        match amounts.as_deref() {
            None => Ok(vec![None; hits]),
            Some(&[amount]) => Ok(vec![Some(amount); hits]),
            Some(amounts) if amounts.len() == hits => Ok(amounts.iter().copied().map(Some).collect()),
            Some(amounts) => Err(self.error(role, format!("it lists {} hits, but the row has {hits}", amounts.len()))),
        }
    }

    /// Makes `next`, which this row says, the further hits of the move in the row above.
    pub fn join(&mut self, said: &mut Said, next: &Said) -> Result<(), TableError> {
        let header = self.cells.header;
        let (so_far, start) = (said.last_hit(), next.get(Role::Startup));
        let after = match start {
            Some(start) if header.has_moments() && start < so_far => {
                return Err(self.error(Role::Hit, "this hit comes before the one in the row above"));
            }
            Some(start)
                if header.has_moments() || start > so_far && said.get(Role::Recovery).is_none_or(|it| it == 0.0) =>
            {
                self.assumed.extend((!header.has_moments()).then_some((Note::FromTheStart, Role::Startup)));
                Some(start - so_far)
            }
            Some(start) => {
                self.assumed.push((Note::FromTheLastHit, Role::Startup));
                Some([Role::Active, Role::Recovery].into_iter().filter_map(|role| said.get(role)).sum::<f64>() + start)
            }
            None => {
                self.assumed.push((Note::UsualGap, Role::Damage));
                None
            }
        };
        let after = after.map(|after| snapped(after, header.fps(Role::Startup)));
        let hits = said.follow_ups.get_or_insert_default();
        hits.push(SaidHit {
            after,
            damage: next.get(Role::Damage),
            guard_damage: next.get(Role::GuardDamage).map(Some),
        });
        hits.extend(next.follow_ups.iter().flatten().copied());
        super::cells::check_hit_count(hits.len() + 1).map_err(|cause| self.error(Role::Hit, cause))?;
        for (&role, &amount) in &next.numbers {
            match role {
                Role::Active | Role::Recovery | Role::Total => said.set(role, amount),
                Role::Startup | Role::Damage | Role::GuardDamage => {}
                _ if !said.has(role) => said.set(role, amount),
                _ => self.assumed.extend((said.get(role) != amount).then_some((Note::FirstHitOnly, role))),
            }
        }
        Ok(())
    }
}

impl Said {
    /// The time from the move's start to its last hit.
    pub(super) fn last_hit(&self) -> f64 {
        let gaps = self.follow_ups.iter().flatten().map(|hit| hit.after.unwrap_or(USUAL_GAP));
        self.get(Role::Startup).unwrap_or(0.0) + gaps.sum::<f64>()
    }
}
