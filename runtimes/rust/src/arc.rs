/// Whether a hit from `angle` degrees off straight ahead is strictly inside an
/// arc that is `arc` degrees wide. Angles wrap; an arc of 360 covers all.
#[must_use]
#[inline]
pub fn inside_arc(angle: f64, arc: f64) -> bool {
    let turned = if angle.abs() < 360.0 { angle.abs() } else { angle.abs() % 360.0 };
    arc >= 360.0 || turned.min(360.0 - turned) < arc / 2.0
}
