//! Post-processing.

use super::arguments::Out;
use super::atlas::od_sprite;
use super::context::{Context, od_context};
use super::error::od_result;
use super::handle::{od_bloom, od_blur, od_material};
use super::value::od_size;
use crate::{Atlas, Bloom, Blur};

/// Replaces the pixels of the render target `target` with `source`, stretched to fit and shaded by
/// `material`, in one more draw call.
#[unsafe(no_mangle)]
pub extern "C" fn od_post_process(
    context: od_context,
    source: od_sprite,
    target: od_sprite,
    material: od_material,
) -> od_result {
    context.draw(|frame, objects| {
        frame.post_process(source.into(), target.into(), objects.materials.get(material)?);
        Ok(())
    })
}

/// Creates a blur whose result has `size`. Half the source's size is four times as fast.
#[unsafe(no_mangle)]
pub extern "C" fn od_create_blur(
    context: od_context,
    size: od_size,
    out: Out<od_blur>,
) -> od_result {
    context.output(out, |context| {
        let blur = context.recorder.edit_atlas(|atlas| Blur::new(atlas, size.into()))?;
        context.objects.blurs.insert(blur)
    })
}

/// Frees a blur and removes its render targets. Call it outside a frame.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_blur(context: od_context, blur: od_blur) -> od_result {
    // It fails only if the host has removed the result already.
    let remove = |blur: Blur, atlas: &mut Atlas| blur.remove(atlas).unwrap_or_default();
    context.run(|context| context.unload(|objects| &mut objects.blurs, blur, remove))
}

/// Blurs `source` by `radius` of the result's pixels, up to 64, in two more draw calls. Gets the
/// sprite that holds the result.
#[unsafe(no_mangle)]
pub extern "C" fn od_apply_blur(
    context: od_context,
    blur: od_blur,
    source: od_sprite,
    radius: f32,
    out: Out<od_sprite>,
) -> od_result {
    context.output(out, |Context { recorder, objects, .. }| {
        recorder.record(|frame| {
            Ok(objects.blurs.get_mut(blur)?.apply(frame, source.into(), radius).into())
        })
    })
}

/// Creates a bloom whose result has `size`, for which half the source's size is enough.
#[unsafe(no_mangle)]
pub extern "C" fn od_create_bloom(
    context: od_context,
    size: od_size,
    out: Out<od_bloom>,
) -> od_result {
    context.output(out, |context| {
        let bloom = context.recorder.edit_atlas(|atlas| Bloom::new(atlas, size.into()))?;
        context.objects.blooms.insert(bloom)
    })
}

/// Frees a bloom and removes its render targets. Call it outside a frame.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_bloom(context: od_context, bloom: od_bloom) -> od_result {
    // It fails only if the host has removed the result already.
    let remove = |bloom: Bloom, atlas: &mut Atlas| bloom.remove(atlas).unwrap_or_default();
    context.run(|context| context.unload(|objects| &mut objects.blooms, bloom, remove))
}

/// Blurs the parts of `source` that are brighter than `threshold`, from 0 to 1, in three more draw
/// calls. Gets the sprite that holds the glow. Draw it over `source`: it only adds light.
#[unsafe(no_mangle)]
pub extern "C" fn od_apply_bloom(
    context: od_context,
    bloom: od_bloom,
    source: od_sprite,
    threshold: f32,
    radius: f32,
    out: Out<od_sprite>,
) -> od_result {
    context.output(out, |Context { recorder, objects, .. }| {
        recorder.record(|frame| {
            let bloom = objects.blooms.get_mut(bloom)?;
            Ok(bloom.apply(frame, source.into(), threshold, radius).into())
        })
    })
}
