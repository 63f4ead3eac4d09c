//! A stable least-significant-digit radix sort that allocates nothing in a steady frame.

use super::Run;

/// Below this many runs a comparison sort is faster.
const MIN_RUN_COUNT: usize = 128;
/// The counters of this many bits still fit in the first-level cache.
const MAX_DIGIT_BITS: u32 = 12;

/// Sorts `runs`, whose `start` fields ascend, by key. Returns the result, which is in `runs` or in
/// `scratch`.
pub(super) fn sort_runs<'r>(runs: &'r mut [Run], scratch: &'r mut Vec<Run>) -> &'r [Run] {
    if runs.len() < MIN_RUN_COUNT {
        // `start` breaks ties, because the library's stable sort would allocate.
        runs.sort_unstable_by_key(|run| u128::from(run.key) << 32 | u128::from(run.start));
        return runs;
    }
    // Only the bits in which keys differ from the least one are sorted: about 34 of the 64.
    let (min_key, max_key, varying_bits) = runs.iter().fold((u64::MAX, 0, 0), |found, run| {
        (run.key.min(found.0), run.key.max(found.1), found.2 | (run.key ^ runs[0].key))
    });
    let Some(last_bit) = (max_key - min_key).checked_ilog2() else { return runs };
    let first_bit = varying_bits.trailing_zeros();
    let bit_count = last_bit + 1 - first_bit;
    let pass_count = bit_count.div_ceil(MAX_DIGIT_BITS.min(runs.len().ilog2()));
    let digit_bits = bit_count.div_ceil(pass_count);

    scratch.resize(runs.len(), Run::default());
    let (mut input, mut output) = (runs, &mut scratch[..]);
    for shift in (first_bit..=last_bit).step_by(digit_bits as usize) {
        sort_by_digit(input, output, digit_bits, |run| (run.key - min_key) >> shift);
        std::mem::swap(&mut input, &mut output);
    }
    input
}

/// A counting sort by the lowest `digit_bits` of `get_bits`.
fn sort_by_digit(
    input: &[Run],
    output: &mut [Run],
    digit_bits: u32,
    get_bits: impl Fn(Run) -> u64,
) {
    let mut offsets = [0_u32; 1 << MAX_DIGIT_BITS];
    let mask = ((1 << digit_bits) - 1) % offsets.len();
    for &run in input {
        offsets[get_bits(run) as usize & mask] += 1;
    }
    let mut total = 0;
    for offset in &mut offsets[..=mask] {
        total += std::mem::replace(offset, total);
    }
    for &run in input {
        let offset = &mut offsets[get_bits(run) as usize & mask];
        output[*offset as usize] = run;
        *offset += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_keys_sort_as_in_the_librarys_stable_sort() {
        let (mut rng, mut scratch) = (fastrand::Rng::with_seed(1), Vec::new());
        for round in 0..400 {
            let (base, mask) = (rng.u64(..), rng.u64(..) >> rng.u32(..64) << rng.u32(..64));
            let mut runs: Vec<_> = (0..rng.u32(..4 << (round % 12)))
                .map(|start| Run { key: base.wrapping_add(rng.u64(..) & mask), start, end: start })
                .collect();
            let mut expected = runs.clone();
            expected.sort_by_key(|run| run.key);
            assert_eq!(sort_runs(&mut runs, &mut scratch), expected, "round {round}");
        }
    }
}
