//! Verifies Ogg page checksums. symphonia's demuxer skips a corrupt page without an error.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

const HEADER_LENGTH: usize = 27;
const FLAGS_OFFSET: usize = 5;
const CHECKSUM_OFFSET: usize = 22;
const END_OF_STREAM: u8 = 4;

/// Returns the offset of the first corrupt or truncated page. Other data, such as a tag, may follow
/// the end of a stream.
pub(super) fn find_damaged_page(file: &[u8]) -> Option<usize> {
    let (mut offset, mut has_stream_ended) = (0, false);
    while offset < file.len() && (!has_stream_ended || file[offset..].starts_with(b"OggS")) {
        let Some(page) = read_valid_page(&file[offset..]) else { return Some(offset) };
        has_stream_ended = page[FLAGS_OFFSET] & END_OF_STREAM != 0;
        offset += page.len();
    }
    None
}

fn read_valid_page(bytes: &[u8]) -> Option<&[u8]> {
    let segment_count = usize::from(*bytes.get(HEADER_LENGTH - 1)?);
    let segment_lengths = bytes[HEADER_LENGTH..].get(..segment_count)?;
    let body_length: usize = segment_lengths.iter().copied().map(usize::from).sum();
    let page = bytes.get(..HEADER_LENGTH + segment_count + body_length)?;

    let (checksum, after_checksum) = page[CHECKSUM_OFFSET..].split_first_chunk()?;
    let mut crc = Crc32::new(0);
    for part in [&page[..CHECKSUM_OFFSET], &[0; 4], after_checksum] {
        crc.process_buf_bytes(part);
    }
    (crc.crc() == u32::from_le_bytes(*checksum)).then_some(page)
}
