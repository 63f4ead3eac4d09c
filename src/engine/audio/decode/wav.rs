//! Rewrites a WAV file as one `fmt ` chunk and one `data` chunk, in the form that symphonia reads.
//!
//! Its demuxer rejects many files that other programs write and play: placeholder lengths from
//! streaming, RF64 and big-endian RIFX, `data` before `fmt `, non-standard `fmt ` lengths, bit depths
//! that are not whole bytes, and malformed metadata.

use super::layout::validate_layout;
use crate::formats::Cause;

const PCM: u16 = 0x0001;
const MS_ADPCM: u16 = 0x0002;
const FLOAT: u16 = 0x0003;
const A_LAW: u16 = 0x0006;
const MU_LAW: u16 = 0x0007;
const IMA_ADPCM: u16 = 0x0011;
const MP3: u16 = 0x0055;
const EXTENSIBLE: u16 = 0xfffe;

const RIFF_HEADER_LENGTH: usize = 12;
/// An encoder that writes to a pipe declares a `data` length near 2 or 4 GiB.
const MIN_PLACEHOLDER_LENGTH: u64 = 0x7fff_0000;

pub(super) struct NormalizedWav {
    pub(super) bytes: Vec<u8>,
    /// Whether `bytes` is the MP3 stream that the file wrapped, rather than a WAV file.
    pub(super) is_mpeg: bool,
    /// The length of ADPCM audio, without the padding of its last block.
    pub(super) frame_count: Option<u64>,
    /// Describes a `data` chunk that is shorter than declared.
    pub(super) truncation: Option<String>,
}

pub(super) fn normalize_file(file: &[u8]) -> Result<NormalizedWav, Cause> {
    if file.get(8..RIFF_HEADER_LENGTH) != Some(b"WAVE") {
        return Err(to_cause("the RIFF form type is not WAVE"));
    }
    let riff = Riff { file, is_big_endian: file.starts_with(b"RIFX") };
    let format_chunk = riff.find_chunk(b"fmt ").ok_or_else(|| to_cause("no fmt chunk"))?;
    let format = Format::parse(&riff, format_chunk.body)
        .ok_or_else(|| to_cause("the fmt chunk is too short"))?;
    validate_layout(format.sample_rate, format.channel_count.into())?;

    let data = riff.find_chunk(b"data").ok_or_else(|| to_cause("no data chunk"))?;
    let (actual, declared) = (data.body.len() as u64, data.declared_length);
    let truncation = (actual < declared && declared < MIN_PLACEHOLDER_LENGTH)
        .then(|| format!("the data chunk has {actual} of its {declared} bytes"));

    let (mut samples, mut frame_count) = (data.body.to_vec(), None);
    let bytes = match format.encoding {
        MP3 => samples,
        MS_ADPCM | IMA_ADPCM => {
            let fact = riff.find_chunk(b"fact").and_then(|fact| riff.read_integer(fact.body, 0, 4));
            frame_count = fact.filter(|&count| count > 0 && truncation.is_none());
            if frame_count.is_some() {
                // symphonia drops an incomplete last block.
                let block_length = usize::from(format.block_length.max(1));
                samples.resize(samples.len().next_multiple_of(block_length), 0);
            }
            write_file(format_chunk.body, &samples)
        }
        PCM | FLOAT | A_LAW | MU_LAW => {
            let width = format.get_sample_width()?;
            let each_sample = samples.chunks_exact_mut(width.into());
            if riff.is_big_endian {
                each_sample.for_each(<[u8]>::reverse);
            } else if !format.is_extensible && (format.bit_depth, width) == (24, 4) {
                // ALSA's S24_LE, as `arecord` writes it, is aligned to the low end of its 32 bits.
                each_sample.for_each(|sample| {
                    sample.rotate_right(1);
                    sample[0] = 0;
                });
            }
            write_file(&format.to_basic_chunk(width), &samples)
        }
        encoding => return Err(Cause::Unsupported(format!("WAV encoding {encoding:#06x}"))),
    };
    Ok(NormalizedWav { bytes, is_mpeg: format.encoding == MP3, frame_count, truncation })
}

fn to_cause(detail: &str) -> Cause {
    Cause::malformed(format_args!("a damaged WAV file: {detail}"))
}

fn write_file(format: &[u8], data: &[u8]) -> Vec<u8> {
    let [format_length, data_length] = [format, data].map(|body| (body.len() as u32).to_le_bytes());
    let padding = &[0][..format.len() % 2];
    // A RIFF length of 0xffffffff means that the file extends to the end of the stream.
    let header = b"RIFF\xff\xff\xff\xffWAVEfmt ";
    [&header[..], &format_length, format, padding, b"data", &data_length, data].concat()
}

struct Riff<'a> {
    file: &'a [u8],
    is_big_endian: bool,
}

struct Chunk<'a> {
    /// Shorter than `declared_length` if the file ends first.
    body: &'a [u8],
    declared_length: u64,
}

impl<'a> Riff<'a> {
    fn read_integer(&self, bytes: &[u8], offset: usize, width: usize) -> Option<u64> {
        let bytes = bytes.get(offset..offset + width)?.iter();
        let append = |value: u64, &byte: &u8| value << 8 | u64::from(byte);
        Some(if self.is_big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    }

    fn find_chunk(&self, requested_id: &[u8; 4]) -> Option<Chunk<'a>> {
        let mut rest = &self.file[RIFF_HEADER_LENGTH..];
        loop {
            let (header, after_header) = rest.split_first_chunk::<8>()?;
            let mut declared_length = self.read_integer(header, 4, 4)?;
            if header.starts_with(b"data") {
                declared_length = self.resolve_data_length(declared_length, after_header);
            }
            let length = declared_length.min(after_header.len() as u64) as usize;
            let body;
            (body, rest) = after_header.split_at(length);
            if header.starts_with(requested_id) {
                return Some(Chunk { body, declared_length });
            }
            // A chunk of odd length is followed by a pad byte, which some writers omit.
            if length % 2 == 1 && !rest.first()?.is_ascii_alphabetic() {
                rest = &rest[1..];
            }
        }
    }

    /// Replaces a placeholder length of the `data` chunk, whose body starts `after_header`.
    fn resolve_data_length(&self, declared_length: u64, after_header: &[u8]) -> u64 {
        // RF64 stores the 64-bit lengths of the file and of `data` in its first chunk.
        if declared_length == u64::from(u32::MAX)
            && let Some(ds64) = self.file[RIFF_HEADER_LENGTH..].strip_prefix(b"ds64")
            && let Some(length @ 1..) = self.read_integer(ds64, 12, 8)
        {
            return length;
        }
        // A recording that was never finalised declares zero. An empty file does too, but its
        // RIFF length is right.
        let is_finalised = self.read_integer(self.file, 4, 4) == Some(self.file.len() as u64 - 8);
        match declared_length {
            0 if !is_finalised => after_header.len() as u64,
            _ => declared_length,
        }
    }
}

struct Format {
    /// The format tag or, for `WAVE_FORMAT_EXTENSIBLE`, that of the sub-format.
    encoding: u16,
    is_extensible: bool,
    channel_count: u16,
    sample_rate: u32,
    block_length: u16,
    bit_depth: u16,
}

impl Format {
    fn parse(riff: &Riff<'_>, chunk: &[u8]) -> Option<Self> {
        let read_u16 = |offset| riff.read_integer(chunk, offset, 2).map(|value| value as u16);
        let is_extensible = read_u16(0)? == EXTENSIBLE;
        Some(Self {
            encoding: read_u16(if is_extensible { 24 } else { 0 })?,
            is_extensible,
            channel_count: read_u16(2)?,
            sample_rate: riff.read_integer(chunk, 4, 4)? as u32,
            block_length: read_u16(12)?,
            bit_depth: read_u16(14)?,
        })
    }

    /// The bytes that hold one sample. Unused bits are the low ones, so they need no handling.
    fn get_sample_width(&self) -> Result<u16, Cause> {
        let (min_width, declared_width) =
            (self.bit_depth.div_ceil(8), self.block_length / self.channel_count);
        // Only 24-bit samples are stored in a wider container. Otherwise the block length is
        // redundant, and some writers get it wrong.
        let width = if (min_width, declared_width) == (3, 4) { 4 } else { min_width };
        match (self.encoding, width) {
            (PCM, 1..=4) | (FLOAT, 4 | 8) | (A_LAW | MU_LAW, 1) => Ok(width),
            _ => Err(Cause::Unsupported(format!("a WAV bit depth of {}", self.bit_depth))),
        }
    }

    /// The body of a `WAVEFORMATEX` chunk with no extension.
    fn to_basic_chunk(&self, sample_width: u16) -> Vec<u8> {
        let block_length = sample_width * self.channel_count;
        [
            &self.encoding.to_le_bytes()[..],
            &self.channel_count.to_le_bytes(),
            &self.sample_rate.to_le_bytes(),
            &(self.sample_rate * u32::from(block_length)).to_le_bytes(),
            &block_length.to_le_bytes(),
            &(sample_width * 8).to_le_bytes(),
            &[0; 2],
        ]
        .concat()
    }
}
