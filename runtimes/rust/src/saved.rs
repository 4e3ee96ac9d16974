//! How a guard and its values are serialised: a `format`, and then every field.
//!
//! Formats such as bincode and postcard store neither names nor a count of fields. So a later format only adds fields
//! at the end, and `format` tells a reader how many there are. It is written as a negative number, because format 1
//! has none, and in its place stands a field that is never negative.

use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{FORMAT, Guard, Key, State, Values};

const FORMAT_KEY: &str = "format";
const REFILL_KEY: &str = "refillWhileRecovering";
/// The switch follows this number in a save.
const BEFORE_REFILL: Key = Key::LowerTime;
const MARK: f64 = -(FORMAT as f64);
const MARK_OF_FORMAT_2: f64 = f64::MIN;

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(fields: &mut A) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(|| A::Error::custom("too few fields"))
}

fn format_of<E: Error>(mark: f64) -> Result<u32, E> {
    match if mark == MARK_OF_FORMAT_2 { 2 } else { (-mark as u32).max(1) } {
        format if format <= FORMAT => Ok(format),
        format => Err(E::custom(format_args!(
            "the save is of format {format}, but this runtime reads up to {FORMAT}: update the runtime"
        ))),
    }
}

/// The format, and the field that follows its mark.
fn format_and_first<'de, A: SeqAccess<'de>>(fields: &mut A) -> Result<(u32, f64), A::Error> {
    let mark = next(fields)?;
    Ok(match format_of(mark)? {
        1 => (1, mark),
        format => (format, next(fields)?),
    })
}

fn is_optional(key: Key) -> bool {
    Values::default().get(key).is_none()
}

const VALUE_KEYS: [&str; Key::ALL.len() + 2] = {
    let mut names = [FORMAT_KEY; Key::ALL.len() + 2];
    names[BEFORE_REFILL as usize + 2] = REFILL_KEY;
    let mut row = 0;
    while row < Key::ALL.len() {
        names[row + 1 + (row > BEFORE_REFILL as usize) as usize] = Key::ALL[row].name();
        row += 1;
    }
    names
};

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut out = serializer.serialize_struct("Values", VALUE_KEYS.len())?;
        out.serialize_field(FORMAT_KEY, &MARK)?;
        for &key in Key::ALL {
            match self.get(key) {
                Some(value) if !is_optional(key) => out.serialize_field(key.name(), &value)?,
                optional => out.serialize_field(key.name(), &optional)?,
            }
            if key == BEFORE_REFILL {
                out.serialize_field(REFILL_KEY, &self.refill_while_recovering)?;
            }
        }
        out.end()
    }
}

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Values", &VALUE_KEYS, ValueFields)
    }
}

struct ValueFields;

impl<'de> Visitor<'de> for ValueFields {
    type Value = Values;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("struct Values")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Values, A::Error> {
        let mut values = Values::default();
        let mut is_missing: [bool; Key::ALL.len()] = core::array::from_fn(|row| Key::ALL[row].since() == 1);
        while let Some(Name(name)) = fields.next_key()? {
            match Key::ALL.iter().find(|key| key.name() == name) {
                Some(&key) => {
                    let value = if is_optional(key) { fields.next_value()? } else { Some(fields.next_value()?) };
                    values = value.map_or(values, |value| values.with(key, value));
                    is_missing[key as usize] = false;
                }
                None if name == REFILL_KEY => values.refill_while_recovering = fields.next_value()?,
                None if name == FORMAT_KEY => _ = format_of::<A::Error>(fields.next_value()?)?,
                None => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        let missing = Key::ALL.iter().find(|&&key| is_missing[key as usize]);
        missing.map_or(Ok(values), |key| Err(A::Error::missing_field(key.name())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Values, A::Error> {
        let (format, first) = format_and_first(&mut fields)?;
        let mut values = Values::default().with(Key::ALL[0], first);
        for &key in Key::ALL[1..].iter().filter(|key| key.since() <= format) {
            let value = if is_optional(key) { next(&mut fields)? } else { Some(next(&mut fields)?) };
            values = value.map_or(values, |value| values.with(key, value));
            if key == BEFORE_REFILL {
                values.refill_while_recovering = next(&mut fields)?;
            }
        }
        Ok(values)
    }
}

/// One of [`VALUE_KEYS`], or empty for any other. A parser may only lend its text, and there is nowhere to copy it.
struct Name(&'static str);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Self(""))
    }
}

impl Visitor<'_> for Name {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self, E> {
        self.visit_bytes(name.as_bytes())
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Self, E> {
        Ok(VALUE_KEYS.into_iter().find(|key| key.as_bytes() == name).map_or(self, Self))
    }
}

macro_rules! guard_fields {
    ($($field:ident $key:literal: $type:ty, since $since:literal;)+) => {
        const GUARD_KEYS: &[&str] = &["values", FORMAT_KEY, "meter", $($key,)+];

        impl Serialize for Guard {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let Self { values, meter, length: _, $($field,)+ } = self;
                let mut out = serializer.serialize_struct("Guard", GUARD_KEYS.len())?;
                out.serialize_field("values", values)?;
                out.serialize_field(FORMAT_KEY, &MARK)?;
                out.serialize_field("meter", meter)?;
                $(out.serialize_field($key, $field)?;)+
                out.end()
            }
        }

        impl<'de> Visitor<'de> for GuardFields {
            type Value = Guard;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("struct Guard")
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Guard, A::Error> {
                #[derive(Deserialize)]
                #[serde(rename_all = "camelCase")]
                struct ByName {
                    values: Values,
                    meter: f64,
                    $(#[serde(default, deserialize_with = "stated")] $field: Option<$type>,)+
                }

                let saved = ByName::deserialize(MapAccessDeserializer::new(fields))?;
                let mut guard = Guard { meter: saved.meter, ..Guard::new(saved.values) };
                $(match saved.$field {
                    Some(field) => guard.$field = field,
                    None if $since == 1 => return Err(A::Error::missing_field($key)),
                    None => {}
                })+
                Ok(Guard { length: guard.state_length(), ..guard })
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Guard, A::Error> {
                let values = next(&mut fields)?;
                let (format, meter) = format_and_first(&mut fields)?;
                let mut guard = Guard { meter, ..Guard::new(values) };
                $(if format >= $since {
                    guard.$field = next(&mut fields)?;
                })+
                Ok(Guard { length: guard.state_length(), ..guard })
            }
        }
    };
}

guard_fields! {
    elapsed "elapsed": f64, since 1;
    state "state": State, since 1;
    release_owed "releaseOwed": bool, since 1;
    broke_this_tick "brokeThisTick": bool, since 1;
    broke_in_window "brokeInWindow": bool, since 2;
    charged_this_tick "chargedThisTick": bool, since 2;
    regen_wait "regenWait": f64, since 2;
    parried_since_rise "parriedSinceRise": bool, since 3;
    rise_time "riseTime": f64, since 3;
    window_lost "windowLost": f64, since 3;
    mash_wait "mashWait": f64, since 3;
    stun_left "stunLeft": f64, since 3;
}

struct GuardFields;

impl<'de> Deserialize<'de> for Guard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Guard", GUARD_KEYS, GuardFields)
    }
}

fn stated<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}
