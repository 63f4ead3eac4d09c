//! Sprites and groups.

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};

use super::arguments::{
    Out, Unchecked, apply_default, check_array_size, copy_or_zero, filter_nonzero, read_array,
    require,
};
use super::atlas::od_sprite;
use super::context::od_context;
use super::error::{Error, Result, od_result};
use super::handle::od_group;
use super::value::{od_blend, od_color, od_insets, od_rect, od_region, od_vec2};
use crate::encoding::FlipFlags;
use crate::math::Vec2;
use crate::{Flip, Frame, Group, NineSlice, Place, Sprite};

/// A reflection of an image within its rectangle. The diagonal one applies first, as in Tiled.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
pub enum od_flip {
    None = 0,
    /// Swaps left and right.
    X = 1,
    /// Swaps top and bottom.
    Y = 2,
    Xy = 3,
    /// Transposes, which also swaps width and height.
    Diagonal = 4,
    /// A quarter turn clockwise.
    DiagonalX = 5,
    /// A quarter turn anticlockwise.
    DiagonalY = 6,
    DiagonalXy = 7,
}

const _: () = assert!(
    od_flip::X as u32 == FlipFlags::X.bits()
        && od_flip::Y as u32 == FlipFlags::Y.bits()
        && od_flip::Diagonal as u32 == FlipFlags::DIAGONAL.bits()
);

impl From<od_flip> for Flip {
    #[inline(always)]
    fn from(flip: od_flip) -> Self {
        Self::from_flags(FlipFlags::from_bits_retain(flip as u32))
    }
}

/// Where and how a sprite is drawn.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_draw_params {
    /// Where the anchor is.
    pub position: od_vec2,
    /// The pivot of scale and rotation, as fractions of the size: {0.5f, 0.5f} is the centre.
    pub anchor: od_vec2,
    /// The default is {1, 1}. A negative factor mirrors about the anchor.
    pub scale: od_vec2,
    /// Stretches the image to this size, and overrides `scale`.
    pub size: od_vec2,
    pub rotation: f32,
    /// Multiplies the image, and its alpha fades it. The default is white.
    pub tint: od_color,
    /// Mixed into the tinted image by its alpha. Opaque white gives a hit flash.
    pub flash: od_color,
    pub flip: Unchecked<od_flip>,
    pub blend: Unchecked<od_blend>,
    /// Makes a zero `scale` or `tint` mean zero. Set it if an animation can reach that value.
    pub disable_defaults: bool,
}

const UNIT_SCALE: od_vec2 = od_vec2 { x: 1.0, y: 1.0 };

impl od_draw_params {
    #[inline]
    pub fn read(&self) -> Result<Place> {
        let place = Place::at(self.position)
            .anchor(self.anchor)
            .rotation(self.rotation)
            .tint(self.resolve_tint().into())
            .flash(self.flash.into())
            .flip(self.flip.read("flip")?.into())
            .blend(self.blend.read("blend")?.into());
        Ok(match filter_nonzero(self.size) {
            Some(size) => place.size(size),
            None => place.scale_xy(apply_default(self.scale, UNIT_SCALE, self.disable_defaults)),
        })
    }

    /// Passes what [`read`](Self::read) returns to `record`, or returns `false` for a rare value.
    /// Excluding those first lets the compiler remove their code, which halves the fast path.
    #[inline(always)]
    fn try_fast_path(&self, record: impl FnOnce(Place) -> bool) -> bool {
        const fn to_bits([x, y]: [f32; 2]) -> u64 {
            x.to_bits() as u64 | (y.to_bits() as u64) << 32
        }
        const CENTER: u64 = to_bits([0.5, 0.5]);
        const BOTTOM_CENTER: u64 = to_bits([0.5, 1.0]);
        let anchor_halves = match to_bits(self.anchor.into()) {
            0 => Vec2::new(0, 0),
            CENTER => Vec2::new(1, 1),
            BOTTOM_CENTER => Vec2::new(1, 2),
            _ => return false,
        };
        let flip = self.flip.get_up_to(od_flip::Xy);
        let blend = self.blend.get_up_to(od_blend::Additive);
        let (Some(flip), Some(blend), 0) = (flip, blend, self.flash.a) else { return false };
        // As an integer, because the compiler would select each channel of a colour separately.
        let tint: u32 = match bytemuck::cast(self.tint) {
            0 if self.disable_defaults => return false,
            0 => bytemuck::cast(od_color::WHITE),
            tint => tint,
        };
        let place = Place::at(self.position)
            .with_anchor_halves(anchor_halves)
            .rotation(self.rotation)
            .tint(bytemuck::cast::<_, od_color>(tint).into())
            .flip(flip.into())
            .blend(blend.into());
        if to_bits(self.size.into()) != 0 {
            record(place.size(self.size))
        } else if to_bits(self.scale.into()) != 0 {
            record(place.scale_xy(self.scale))
        } else {
            !self.disable_defaults && record(place)
        }
    }

    #[inline]
    fn resolve_tint(&self) -> od_color {
        apply_default(self.tint, od_color::WHITE, self.disable_defaults)
    }
}

/// One element of a list or a group.
#[repr(C)]
pub struct od_sprite_draw {
    pub sprite: od_sprite,
    pub params: od_draw_params,
}

/// The values that differ between many copies of one sprite. They are read in place, from the
/// program's own arrays or from the members of an array of structs.
#[repr(C)]
pub struct od_sprite_arrays {
    pub count: usize,
    /// The bytes from one element of each array to the next. By default each array is packed.
    pub stride: usize,
    pub positions: *const od_vec2,
    /// Optional.
    pub rotations: *const f32,
    /// Optional.
    pub scales: *const od_vec2,
    /// Optional.
    pub tints: *const od_color,
}

/// An array with a stride in bytes, which is 0 for a value that all elements share.
#[derive(Clone, Copy)]
struct StridedArray<T> {
    first: *const T,
    stride: usize,
}

impl<T> StridedArray<T> {
    /// Repeats `default` if `first` is null.
    fn new(first: *const T, stride: usize, default: &T) -> Self {
        match first.is_null() {
            true => Self { first: default, stride: 0 },
            false => Self { first, stride: filter_nonzero(stride).unwrap_or(size_of::<T>()) },
        }
    }

    /// # Safety
    /// The array must have an element at `index`.
    #[inline(always)]
    unsafe fn read(self, index: usize) -> T {
        // SAFETY: the caller guarantees the element.
        unsafe { self.first.byte_add(index * self.stride).read_unaligned() }
    }
}

/// A sprite whose corners keep their size while its edges and centre stretch.
#[repr(C)]
pub struct od_nine_slice {
    pub sprite: od_sprite,
    pub borders: od_insets,
    /// Draws the borders at this multiple of their size. The default is 1.
    pub border_scale: f32,
}

/// Draws a sprite.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_sprite(
    context: od_context,
    sprite: od_sprite,
    params: Option<&od_draw_params>,
) -> od_result {
    /// It has the same ABI, so that reaching it is a tail call.
    #[cold]
    #[inline(never)]
    extern "C" fn draw_slow_path(
        context: od_context,
        sprite: od_sprite,
        params: Option<&od_draw_params>,
    ) -> od_result {
        context.draw(|frame, _| {
            frame.sprite(sprite.into(), require(params, "params")?.read()?);
            Ok(())
        })
    }

    if sprite.has_generation()
        && let Some(params) = params
        && context.try_fast_path(
            #[inline(always)]
            |recorder| {
                params.try_fast_path(
                    #[inline(always)]
                    |place| recorder.try_record_sprite(sprite.into(), place),
                )
            },
        )
    {
        return od_result::OD_OK;
    }
    draw_slow_path(context, sprite, params)
}

/// Draws a sprite at its own size, with its top left corner at (`x`, `y`).
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_sprite_at(
    context: od_context,
    sprite: od_sprite,
    x: f32,
    y: f32,
) -> od_result {
    let place = Place::at([x, y]);
    if context.try_fast_path(|recorder| recorder.try_record_sprite(sprite.into(), place)) {
        return od_result::OD_OK;
    }
    context.draw(move |frame, _| {
        frame.sprite(sprite.into(), [x, y]);
        Ok(())
    })
}

/// Draws a region of a sprite as if it were the whole. No texel outside the region shows.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_sprite_part(
    context: od_context,
    sprite: od_sprite,
    part: od_region,
    params: Option<&od_draw_params>,
) -> od_result {
    context.draw(|frame, _| {
        frame.sprite_part(sprite.into(), part, require(params, "params")?.read()?);
        Ok(())
    })
}

/// Draws many copies of one sprite, which is the fastest way to draw moving sprites. Each array
/// replaces its field of `params`, which may be `NULL`. An invalid copy is skipped and reported.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_draw_sprites(
    context: od_context,
    sprite: od_sprite,
    params: Option<&od_draw_params>,
    arrays: Option<&od_sprite_arrays>,
) -> od_result {
    context.draw(|frame, _| {
        let (params, arrays) = (copy_or_zero(params), require(arrays, "arrays")?);
        let (sprite, shared, tint) = (sprite.into(), params.read()?, params.resolve_tint());
        let &od_sprite_arrays { count, stride, .. } = arrays;
        if arrays.positions.is_null() && count > 0 {
            return Err(Error::NullPointer("positions"));
        }
        check_array_size(count, stride.max(size_of::<od_vec2>()))?;
        let positions = StridedArray::new(arrays.positions, stride, &params.position);
        let rotations = StridedArray::new(arrays.rotations, stride, &params.rotation);
        let scales = StridedArray::new(arrays.scales, stride, &params.scale);
        let tints = StridedArray::new(arrays.tints, stride, &tint);
        // SAFETY: the contract gives each array `count` elements, and the defaults outlive the loop.
        unsafe {
            let read_place = move |index| {
                let place = shared.with_position(positions.read(index).into());
                place.rotation(rotations.read(index)).tint(tints.read(index).into())
            };
            // With a constant scale, the size and the culling radius are loop-invariant.
            if arrays.scales.is_null() {
                record_copies(frame, sprite, count, read_place);
            } else {
                let read_scaled = move |index| read_place(index).scale_xy(scales.read(index));
                record_copies(frame, sprite, count, read_scaled);
            }
        }
        Ok(())
    })
}

/// It is not inlined, so that the loop has all registers to itself.
#[inline(never)]
fn record_copies(
    frame: &mut Frame<'_>,
    sprite: Sprite,
    count: usize,
    read_place: impl Fn(usize) -> Place,
) {
    frame.sprites(sprite, (0..count).map(read_place));
}

/// Draws different sprites in order. It stops at an invalid enum value. Any other invalid element is
/// skipped and reported.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_draw_sprite_list(
    context: od_context,
    draws: *const od_sprite_draw,
    count: usize,
) -> od_result {
    context.draw(|frame, _| {
        // SAFETY: the contract makes `draws` an array of `count`.
        for draw in unsafe { read_array(draws, count, "draws") }? {
            frame.sprite(draw.sprite.into(), draw.params.read()?);
        }
        Ok(())
    })
}

/// Fills a rectangle with copies of a sprite. Changing `offset` scrolls the pattern.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_repeated(
    context: od_context,
    sprite: od_sprite,
    rect: od_rect,
    offset: od_vec2,
    tint: od_color,
) -> od_result {
    context.draw(|frame, _| {
        frame.repeat(sprite.into(), rect, offset, tint.into());
        Ok(())
    })
}

/// Draws a panel over a rectangle.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_nine_slice(
    context: od_context,
    panel: Option<&od_nine_slice>,
    rect: od_rect,
    tint: od_color,
) -> od_result {
    context.draw(|frame, _| {
        let panel = require(panel, "panel")?;
        if let Some(sprite) = panel.sprite.to_optional() {
            let border_scale = filter_nonzero(panel.border_scale).unwrap_or(1.0);
            let panel = NineSlice::new(sprite, panel.borders.into())?.border_scale(border_scale);
            frame.nine_slice(&panel, rect, tint.into());
        }
        Ok(())
    })
}

/// Records sprites that do not change. From then on a frame spends no time on each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_create_group(
    context: od_context,
    draws: *const od_sprite_draw,
    count: usize,
    out: Out<od_group>,
) -> od_result {
    context.output(out, |context| {
        // SAFETY: the contract makes `draws` an array of `count`.
        let draws = unsafe { read_array(draws, count, "draws") }?.iter();
        let draws = draws.map(|draw| Ok((draw.sprite.into(), draw.params.read()?)));
        let draws: Vec<(Sprite, Place)> = draws.collect::<Result<_>>()?;
        let group = context.recorder.edit_atlas(|atlas| Group::new(atlas, draws))?;
        context.objects.groups.insert(group)
    })
}

/// Frees a group. Its sprites stay in the atlas.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_group(context: od_context, group: od_group) -> od_result {
    context.run(|context| context.objects.groups.destroy(group))
}

/// Draws a group whole, if any of it is in view.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_group(context: od_context, group: od_group) -> od_result {
    context.draw(|frame, objects| objects.groups.get(group).map(|group| frame.group(group)))
}
