//! Choices that users make by name, and help when a name is wrong.

use crate::error::{Error, Result};

/// A closed set of choices, each with a name and a line of help.
pub(crate) trait Named: Copy + PartialEq + 'static {
    /// What one of them is called in a message.
    const KIND: &str;
    const ALL: &[(Self, &str, &str)];

    fn name(self) -> &'static str {
        Self::ALL.iter().find(|entry| entry.0 == self).expect("every choice is listed").1
    }

    fn named(name: &str) -> Result<Self> {
        let names = Self::ALL.iter().map(|entry| entry.1);
        let found = Self::ALL.iter().find(|entry| entry.1 == name);
        found.map(|entry| entry.0).ok_or_else(|| unknown(Self::KIND, name, names))
    }
}

/// The error for a `name` that is not among the `known` ones.
pub(crate) fn unknown<'a>(
    kind: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Error {
    let help = match closest(name, known.clone()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.clone().next().is_none() => "there are none".to_owned(),
        None => format!("the choices are {}", known.collect::<Vec<_>>().join(", ")),
    };
    Error::usage(format!("unknown {kind} `{name}`; {help}"))
}

/// The known name that `name` is most likely a slip for. Ties go to the first in the alphabet.
pub(crate) fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let scored = known.map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other));
    scored.filter(|&(slips, _)| slips <= (name.len() + 1) / 3).min().map(|(_, other)| other)
}
