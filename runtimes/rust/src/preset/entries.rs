//! A file's top-level keys, read without judging them. A derived `Deserialize`
//! would stop at a value of the wrong type without saying whose it was.

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::fmt;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

pub(super) enum Entry {
    Number(f64),
    Switch(bool),
    Text(String),
    Other,
}

#[derive(Default)]
pub(super) struct Entries {
    by_key: BTreeMap<String, Entry>,
    unfinished_key: Option<String>,
}

impl Entries {
    pub(super) fn read<'de, D: Deserializer<'de>>(&mut self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }

    pub(super) fn get(&self, key: &str) -> Option<&Entry> {
        self.by_key.get(key)
    }

    /// Where reading stopped, if it stopped among the keys.
    pub(super) fn unfinished_key(&self) -> Option<&str> {
        self.unfinished_key.as_deref()
    }
}

impl<'de> Visitor<'de> for &mut Entries {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a preset's keys and values")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            self.unfinished_key = Some(key.clone());
            self.by_key.insert(key, map.next_value()?);
        }
        self.unfinished_key = None;
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_any(EntryVisitor)
    }
}

struct EntryVisitor;

impl<'de> Visitor<'de> for EntryVisitor {
    type Value = Entry;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Entry, E> {
        Ok(Entry::Number(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Entry, E> {
        Ok(Entry::Number(value as f64))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Entry, E> {
        Ok(Entry::Number(value as f64))
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Entry, E> {
        Ok(Entry::Switch(value))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Entry, E> {
        Ok(Entry::Text(value.into()))
    }

    fn visit_bytes<E: Error>(self, _: &[u8]) -> Result<Entry, E> {
        Ok(Entry::Other)
    }

    fn visit_unit<E: Error>(self) -> Result<Entry, E> {
        Ok(Entry::Other)
    }

    fn visit_none<E: Error>(self) -> Result<Entry, E> {
        Ok(Entry::Other)
    }

    fn visit_some<D: Deserializer<'de>>(self, parser: D) -> Result<Entry, D::Error> {
        IgnoredAny.visit_some(parser).map(|_| Entry::Other)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, parser: D) -> Result<Entry, D::Error> {
        IgnoredAny.visit_newtype_struct(parser).map(|_| Entry::Other)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Entry, A::Error> {
        IgnoredAny.visit_seq(items).map(|_| Entry::Other)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Entry, A::Error> {
        IgnoredAny.visit_map(map).map(|_| Entry::Other)
    }
}
