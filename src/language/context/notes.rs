//! Facts that one clue leaves for others, such as where the dots are.

use hashbrown::HashMap;

use crate::language::diagnostic::Result;
use crate::language::value::Value;

#[derive(Default)]
pub struct Notes {
    topics: HashMap<String, Topic>,
    /// The topics that have been written on since they were last asked for.
    pub recent: Vec<String>,
    pub readings: usize,
}

#[derive(Default)]
struct Topic {
    written: Vec<Value>,
    /// What readers are given: the notes of the last pass, or else those made before the first
    /// read.
    shown: Option<Value>,
    was_read: bool,
}

impl Notes {
    pub fn write(&mut self, topic: &str, note: Value) {
        self.topics.entry_ref(topic).or_default().written.push(note);
        if self.recent.last().is_none_or(|last| last != topic) {
            self.recent.push(topic.to_owned());
        }
    }

    pub fn read(&mut self, topic: &str) -> Result<Value> {
        let topic = self.topics.entry_ref(topic).or_default();
        (topic.was_read, self.readings) = (true, self.readings + 1);
        match &topic.shown {
            Some(shown) => Ok(shown.clone()),
            None => Ok(topic.shown.insert(Value::list(topic.written.clone())?).clone()),
        }
    }

    pub fn written(&self, topic: &str) -> &[Value] {
        self.topics.get(topic).map_or(&[], |topic| &topic.written)
    }

    pub fn all(&self) -> impl Iterator<Item = (&str, &[Value])> {
        self.topics.iter().map(|(name, topic)| (&**name, &topic.written[..]))
    }

    pub fn was_read(&self, topic: &str) -> bool {
        self.topics.get(topic).is_some_and(|topic| topic.was_read)
    }

    pub fn were_read(&self) -> bool {
        self.topics.values().any(|topic| topic.was_read)
    }

    /// Whether every reader saw all the notes that were made.
    pub fn are_settled(&self) -> bool {
        let is_complete = |topic: &Topic, shown: &Value| {
            Value::list(topic.written.clone()).is_ok_and(|all| all.is(shown))
        };
        self.topics.values().all(|topic| {
            !topic.was_read || topic.shown.as_ref().is_some_and(|shown| is_complete(topic, shown))
        })
    }

    pub fn for_next_pass(mut self) -> Self {
        for topic in self.topics.values_mut() {
            *topic = Topic {
                shown: Value::list(std::mem::take(&mut topic.written)).ok(),
                ..Topic::default()
            };
        }
        self
    }
}
