//! How a guard and its values are serialised.
//!
//! The extra rules' fields are written only while one is in use, so that every version 1 save is still a valid one.
//! Formats such as bincode and postcard store neither names nor a count of fields. There a mark, in the place of a
//! number that is never negative, tells the reader that the extra fields follow.

use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Guard, State, Values};

const MARK: f64 = f64::MIN;
const MARK_KEY: &str = "extraRules";

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(fields: &mut A) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(|| A::Error::custom("too few fields"))
}

macro_rules! saved_form {
    ($type:ident {
        before_mark: { $($head:ident $head_key:literal: $head_type:ty,)* }
        at_mark: { $number:ident $number_key:literal }
        after_mark: { $($tail:ident $tail_key:literal: $tail_type:ty,)* }
        extra: { $($extra:ident $extra_key:literal: $extra_type:ty,)* }
    }) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let Self { $($head,)* $number, $($tail,)* $($extra,)* } = self;
                let has_extras = $(*$extra != <$extra_type>::default())||*;
                let is_marked = has_extras && !serializer.is_human_readable();
                let count = [$($head_key,)* $number_key, $($tail_key,)*].len()
                    + usize::from(is_marked)
                    + usize::from(has_extras) * [$($extra_key,)*].len();
                let mut out = serializer.serialize_struct(stringify!($type), count)?;
                $(out.serialize_field($head_key, $head)?;)*
                if is_marked {
                    out.serialize_field(MARK_KEY, &MARK)?;
                }
                out.serialize_field($number_key, $number)?;
                $(out.serialize_field($tail_key, $tail)?;)*
                if has_extras {
                    $(out.serialize_field($extra_key, $extra)?;)*
                }
                out.end()
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(Deserialize)]
                #[serde(rename_all = "camelCase")]
                struct ByName {
                    $($head: $head_type,)*
                    $number: f64,
                    $($tail: $tail_type,)*
                    $(#[serde(default)] $extra: $extra_type,)*
                }

                struct Fields;

                impl<'de> Visitor<'de> for Fields {
                    type Value = $type;

                    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                        f.write_str(concat!("struct ", stringify!($type)))
                    }

                    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<$type, A::Error> {
                        let ByName { $($head,)* $number, $($tail,)* $($extra,)* } =
                            ByName::deserialize(MapAccessDeserializer::new(fields))?;
                        Ok($type { $($head,)* $number, $($tail,)* $($extra,)* })
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<$type, A::Error> {
                        $(let $head = next(&mut fields)?;)*
                        let first: f64 = next(&mut fields)?;
                        let is_marked = first == MARK;
                        Ok($type {
                            $($head,)*
                            $number: if is_marked { next(&mut fields)? } else { first },
                            $($tail: next(&mut fields)?,)*
                            $($extra: if is_marked { next(&mut fields)? } else { Default::default() },)*
                        })
                    }
                }

                let keys = &[$($head_key,)* MARK_KEY, $number_key, $($tail_key,)* $($extra_key,)*];
                deserializer.deserialize_struct(stringify!($type), keys, Fields)
            }
        }
    };
}

saved_form!(Values {
    before_mark: {}
    at_mark: { parry_window "parryWindow" }
    after_mark: {
        guard_reduction "guardReduction": f64,
        guard_meter "guardMeter": f64,
        meter_regen "meterRegen": f64,
        break_time "breakTime": f64,
        lower_time "lowerTime": f64,
        refill_while_recovering "refillWhileRecovering": bool,
    }
    extra: {
        parry_cost "parryCost": f64,
        raise_cost "raiseCost": f64,
        raised_regen "raisedRegen": f64,
        regen_delay "regenDelay": f64,
        break_reduction "breakReduction": f64,
    }
});

saved_form!(Guard {
    before_mark: { values "values": Values, }
    at_mark: { meter "meter" }
    after_mark: {
        elapsed "elapsed": f64,
        state "state": State,
        release_owed "releaseOwed": bool,
        broke_this_tick "brokeThisTick": bool,
    }
    extra: {
        broke_in_window "brokeInWindow": bool,
        charged_this_tick "chargedThisTick": bool,
        regen_wait "regenWait": f64,
    }
});
