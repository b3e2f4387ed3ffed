//! Writes JSON straight into a buffer, so that solutions can be streamed inside one object.

use super::{Stats, push_number};

/// Starts a puzzle's object.
pub(super) fn open(out: &mut Vec<u8>, index: u64) {
    out.extend_from_slice(b"{\"index\":");
    push_number(out, index);
}

pub(super) fn close(out: &mut Vec<u8>) {
    out.extend_from_slice(b"}\n");
}

/// For more fields in the object that `out` ends with.
pub(super) fn reopen(out: &mut Vec<u8>) {
    out.truncate(out.len() - "}\n".len());
}

/// Starts a field other than the first.
#[inline]
pub(super) fn key<'a>(out: &'a mut Vec<u8>, name: &str) -> &'a mut Vec<u8> {
    out.extend_from_slice(b",\"");
    out.extend_from_slice(name.as_bytes());
    out.extend_from_slice(b"\":");
    out
}

pub(super) fn text(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("writing to memory cannot fail");
}

pub(super) fn flag(out: &mut Vec<u8>, flag: bool) {
    out.extend_from_slice(if flag { b"true" } else { b"false" });
}

#[inline]
pub(super) fn list<T>(
    out: &mut Vec<u8>,
    items: impl Iterator<Item = T>,
    mut write: impl FnMut(&mut Vec<u8>, T),
) {
    out.push(b'[');
    for (index, item) in items.enumerate() {
        out.extend((index > 0).then_some(b','));
        write(out, item);
    }
    out.push(b']');
}

pub(super) fn stats(out: &mut Vec<u8>, stats: &Stats) {
    out.extend_from_slice(b"{\"engine\":");
    text(out, stats.engine);
    if let Some(simd) = stats.simd {
        text(key(out, "simd"), simd);
    }
    key(out, "seconds").extend_from_slice(format!("{:.9}", stats.tally.seconds).as_bytes());
    push_number(key(out, "nodes"), stats.tally.nodes);
    push_number(key(out, "failures"), stats.tally.failures);
    push_number(key(out, "propagations"), stats.tally.propagations);
    out.push(b'}');
}
