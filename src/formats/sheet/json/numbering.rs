//! Frame numbers in frame names, such as the 2 in `hero 2.aseprite`.

use super::schema::Meta;

/// Frame names that differ only in their last number.
struct Sequence<'a> {
    prefix: &'a str,
    suffix: &'a str,
    numbers: Vec<u64>,
}

impl<'a> Sequence<'a> {
    fn parse(names: impl Iterator<Item = &'a str>) -> Option<Self> {
        let (mut affixes, mut numbers) = (None, Vec::new());
        for name in names {
            let head = name.trim_end_matches(|c: char| !c.is_ascii_digit());
            let prefix = head.trim_end_matches(|c: char| c.is_ascii_digit());
            let current = (prefix, &name[head.len()..]);
            if *affixes.get_or_insert(current) != current {
                return None;
            }
            numbers.push(head[prefix.len()..].parse().ok()?);
        }
        affixes.map(|(prefix, suffix)| Self { prefix, suffix, numbers })
    }

    /// Whether the names match `{title} {frame}.{extension}`, which numbers frames from 0.
    fn is_aseprite_default(&self) -> bool {
        self.prefix.ends_with(' ') && matches!(self.suffix, ".ase" | ".aseprite")
    }
}

/// Sorts the entries of a JSON object by number, if their keys form a sequence. Tags depend on
/// frame order, but tools that sort keys put `run 10` before `run 2`.
pub(super) fn restore_order<T>(entries: &mut Vec<(Option<String>, T)>) {
    let keys = entries.iter().map(|(key, _)| key.as_deref().unwrap_or_default());
    if let Some(Sequence { numbers, .. }) = Sequence::parse(keys) {
        let mut numbered: Vec<_> = numbers.into_iter().zip(entries.drain(..)).collect();
        numbered.sort_by_key(|&(number, _)| number);
        entries.extend(numbered.into_iter().map(|(_, entry)| entry));
    }
}

/// The number by which tags and slices refer to each frame, in ascending order.
///
/// That is normally its index. An Aseprite export that omits frames keeps the original numbers in
/// tags, slices and frame names, so they are then taken from `names`.
pub(super) fn infer_frame_numbers<'a>(
    names: impl ExactSizeIterator<Item = &'a str>,
    meta: &Meta,
) -> Vec<u64> {
    let frame_count = names.len() as u64;
    match Sequence::parse(names) {
        Some(sequence) if has_original_numbers(&sequence, meta) => sequence.numbers,
        _ => (0..frame_count).collect(),
    }
}

fn has_original_numbers(sequence: &Sequence<'_>, meta: &Meta) -> bool {
    let numbers = &sequence.numbers;
    let is_from_aseprite = sequence.is_aseprite_default() || meta.is_from_aseprite();
    if !is_from_aseprite || !numbers.is_sorted_by(|a, b| a < b) {
        return false;
    }
    let (first, last, frame_count) = (numbers[0], numbers[numbers.len() - 1], numbers.len() as u64);
    let tags_end_by = |limit: u64| meta.tags.iter().all(|tag| u64::from(tag.to.0) <= limit);
    let tags_fit_indices = tags_end_by(frame_count - 1);
    // Consecutive names that start above a tag's first frame count from another base, such as 1.
    let has_other_base = last - first == frame_count - 1
        && meta.tags.iter().any(|tag| u64::from(tag.from.0) < first);
    match first {
        0 => true,
        _ if tags_fit_indices => sequence.is_aseprite_default() && !has_other_base,
        _ => sequence.is_aseprite_default() || !has_other_base && tags_end_by(last),
    }
}
