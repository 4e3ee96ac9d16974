//! Places, directions and the ground that an attack covers.

use std::ops::{Add, AddAssign, Mul, Sub};

use crate::model::Point;

/// The radius of everyone's body, in metres.
pub const BODY: f64 = 0.4;

/// A slice of a disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub origin: Point,
    pub facing: Point,
    pub reach: f64,
    /// In degrees.
    pub arc: f64,
}

impl Area {
    /// Whether any part of a body that stands on `place` is inside.
    pub fn touches(&self, place: Point) -> bool {
        let offset = place - self.origin;
        let outside = (self.facing.degrees_to(offset).abs() - self.arc / 2.0).max(0.0);
        let (across, along) = libm::sincos(outside.to_radians());
        let offset = Point { x: across, y: along } * offset.length();
        (offset - Point::AHEAD * offset.y.clamp(0.0, self.reach)).length() <= BODY
    }
}

impl Point {
    pub const ZERO: Self = Self { x: 0.0, y: 0.0 };
    pub const AHEAD: Self = Self { x: 0.0, y: 1.0 };

    /// The direction this many degrees to the right of straight ahead.
    pub fn towards(degrees: f64) -> Self {
        let (x, y) = libm::sincos(degrees.to_radians());
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Of length 1. No direction counts as straight ahead.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 1e-9 { self * length.recip() } else { Self::AHEAD }
    }

    pub fn right(self) -> Self {
        Self { x: self.y, y: -self.x }
    }

    /// Positive is to the right.
    pub fn degrees_to(self, other: Self) -> f64 {
        libm::atan2(self.right().dot(other), self.dot(other)).to_degrees()
    }

    pub fn at_most(self, length: f64) -> Self {
        if self.dot(self) > length * length { self.unit() * length } else { self }
    }

    /// This direction turned to the right by the angle of `turn` from straight ahead.
    pub fn turned(self, turn: Self) -> Self {
        self * turn.y + self.right() * turn.x
    }

    /// This direction after turning to `wanted` by no more than `turn`.
    pub(super) fn turned_to(self, wanted: Self, turn: Self) -> Self {
        if self.dot(wanted) >= turn.y {
            return wanted;
        }
        self.turned(Self { x: turn.x.copysign(self.right().dot(wanted)), ..turn })
    }

    /// The nearest place on which a body fits.
    pub fn on_floor(self) -> Self {
        let (x, y) = (Self::CORNER.x - BODY, Self::CORNER.y - BODY);
        Self { x: self.x.clamp(-x, x), y: self.y.clamp(-y, y) }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
