//! Carries the difference between two saved forms into a file's own tree, and touches nothing else.

use std::collections::{HashMap, VecDeque};

use serde_json::{Map, Value};

use super::tree::{Group, Item, Node, entry_value};

/// `item` means the same as `old`, and is made to mean `new`.
pub fn revise(item: &mut Item, old: &Value, new: &Value) {
    match (&mut item.node, old, new) {
        _ if old == new => {}
        (Node::Record(record), Value::Object(old), Value::Object(new)) => revise_record(record, old, new),
        (Node::Record(record), Value::Null, Value::Object(new)) => revise_record(record, &Map::new(), new),
        (Node::List(list), Value::Array(old), Value::Array(new)) if list.items.len() == old.len() => {
            revise_list(list, old, new);
        }
        _ => item.replace(new.into()),
    }
}

fn revise_record(record: &mut Group, old: &Map<String, Value>, new: &Map<String, Value>) {
    let is_gone = |(key, value): &(&String, &Value)| !value.is_null() && new.get(*key).is_none_or(Value::is_null);
    for (key, _) in old.iter().filter(is_gone) {
        record.position(key).map(|index| record.items.remove(index));
    }
    // A new key follows the one that it follows in the saved form.
    let mut next = 0;
    for (key, new) in new.iter().filter(|(_, value)| !value.is_null()) {
        let ((old, _), (new, is_needed)) = (entry_value(old.get(key).unwrap_or(&Value::Null)), entry_value(new));
        let index = match record.position(key) {
            Some(index) => index,
            None if old == new || !is_needed => continue,
            None => {
                record.items.insert(next, Item::new(key, if new.is_object() { Node::record() } else { Node::Nothing }));
                next
            }
        };
        revise(&mut record.items[index], old, new);
        next = index + 1;
    }
}

fn revise_list(list: &mut Group, old: &[Value], new: &[Value]) {
    let mut items = Vec::from_iter(list.items.drain(..).map(Some));
    for (new, origin) in new.iter().zip(origins(old, new)) {
        list.items.push(match origin.and_then(|index| Some((items[index].take()?, &old[index]))) {
            Some((mut item, old)) => {
                revise(&mut item, old, new);
                item
            }
            None => Item::new("", new.into()),
        });
    }
}

/// For each new item, the old one that it came from: an equal one, a namesake, or the next that is much like it.
fn origins(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    let (mut origins, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    let marks: [fn(&Value) -> Option<String>; 2] = [|it| Some(it.to_string()), |it| Some(it["name"].as_str()?.into())];
    for mark in marks {
        let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (index, item) in old.iter().enumerate().filter(|(index, _)| !is_taken[*index]) {
            mark(item).into_iter().for_each(|mark| waiting.entry(mark).or_default().push_back(index));
        }
        for (origin, item) in origins.iter_mut().zip(new).filter(|(origin, _)| origin.is_none()) {
            *origin = mark(item).and_then(|mark| waiting.get_mut(&mark)?.pop_front());
            origin.iter().for_each(|&index| is_taken[index] = true);
        }
    }
    let mut left = (0..old.len()).filter(|&index| !is_taken[index]).peekable();
    for (origin, item) in origins.iter_mut().zip(new).filter(|(origin, _)| origin.is_none()) {
        *origin = left.next_if(|&index| is_much_like(&old[index], item));
    }
    origins
}

fn is_much_like(old: &Value, new: &Value) -> bool {
    let Some(entries) = old.as_object() else { return true };
    let given = || entries.iter().filter(|(_, value)| entry_value(value).1);
    2 * given().filter(|&(key, value)| new[key] == *value).count() >= given().count()
}
