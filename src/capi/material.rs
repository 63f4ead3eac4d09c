//! Materials and effects.

use super::arguments::{CText, Out, read_array};
use super::atlas::od_sprite;
use super::context::od_context;
use super::error::{Error, Result, od_result};
use super::handle::{od_effect, od_material};
use super::recorder::OpenScope;
use super::value::od_color;
use crate::{Color, Effect, Material};

impl od_context {
    fn add_material(
        self,
        out: Out<od_material>,
        create: impl FnOnce() -> Result<Material>,
    ) -> od_result {
        self.output(out, |context| context.objects.materials.insert(create()?))
    }

    /// Reports the error of a setter at once, and leaves the material usable.
    fn edit_material(
        self,
        material: od_material,
        edit: impl FnOnce(&mut Material) -> Result<&mut Material>,
    ) -> od_result {
        self.run(|context| {
            let error = edit(context.objects.materials.get_mut(material)?)?.take_error();
            error.map_or(Ok(()), |error| Err(error.into()))
        })
    }
}

/// Creates a material from GLSL that defines `vec4 material(Surface surface)`, as docs/materials.md
/// describes. `od_check_material` or the first `od_render` compiles it.
#[unsafe(no_mangle)]
pub extern "C" fn od_create_material(
    context: od_context,
    glsl: CText,
    out: Out<od_material>,
) -> od_result {
    context.add_material(out, || Ok(Material::new(glsl.read("glsl")?)?))
}

/// Creates a material that draws a border of `width` texels, up to 16, around each sprite. Its
/// uniforms are `vec4 color` and `float width`.
#[unsafe(no_mangle)]
pub extern "C" fn od_create_outline_material(
    context: od_context,
    color: od_color,
    width: f32,
    out: Out<od_material>,
) -> od_result {
    context.add_material(out, || Ok(Material::outline(color.into(), width)))
}

/// Creates a material that removes texels in the order of the red channel of `noise`. Its uniforms
/// are `float progress`, from 0 to 1, `Image noise`, `vec4 edge_color` and `float edge_width`.
#[unsafe(no_mangle)]
pub extern "C" fn od_create_dissolve_material(
    context: od_context,
    noise: od_sprite,
    edge_color: od_color,
    out: Out<od_material>,
) -> od_result {
    context.add_material(out, || Ok(Material::dissolve(noise.into(), edge_color.into())))
}

/// Creates a material that replaces each colour in the first row of `palette` with the one below it
/// in `row`. Its uniforms are `Image palette` and `float row`.
#[unsafe(no_mangle)]
pub extern "C" fn od_create_palette_swap_material(
    context: od_context,
    palette: od_sprite,
    row: u32,
    out: Out<od_material>,
) -> od_result {
    context.add_material(out, || Ok(Material::palette_swap(palette.into(), row)))
}

/// Creates a material that imitates a cathode-ray tube. Its uniforms are the floats `curvature`,
/// `scanlines`, `grille` and `vignette`, each from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn od_create_crt_material(context: od_context, out: Out<od_material>) -> od_result {
    context.add_material(out, || Ok(Material::crt()))
}

/// Creates a material that shares the code of `material`, and has a copy of its values.
#[unsafe(no_mangle)]
pub extern "C" fn od_clone_material(
    context: od_context,
    material: od_material,
    out: Out<od_material>,
) -> od_result {
    context.output(out, |context| {
        let materials = &mut context.objects.materials;
        materials.insert(materials.get(material)?.clone())
    })
}

/// Frees a material.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_material(context: od_context, material: od_material) -> od_result {
    context.run(|context| context.objects.materials.destroy(material))
}

/// Sets a `float`, `vec2`, `vec3` or `vec4` uniform from `count` values, for later pushes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_set_material_floats(
    context: od_context,
    material: od_material,
    name: CText,
    values: *const f32,
    count: usize,
) -> od_result {
    context.edit_material(material, |material| {
        let name = name.read("name")?;
        // SAFETY: the contract makes `values` an array of `count`.
        Ok(match *unsafe { read_array(values, count, "values") }? {
            [x] => material.set(name, x),
            [x, y] => material.set(name, [x, y]),
            [x, y, z] => material.set(name, [x, y, z]),
            [x, y, z, w] => material.set(name, [x, y, z, w]),
            _ => {
                let (parameter, expected) = ("count", "from 1 to 4");
                return Err(Error::InvalidValue { parameter, value: count as f64, expected });
            }
        })
    })
}

/// Sets a `float` uniform, for later pushes.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_material_float(
    context: od_context,
    material: od_material,
    name: CText,
    value: f32,
) -> od_result {
    context.edit_material(material, |material| Ok(material.set(name.read("name")?, value)))
}

/// Sets a `vec4` uniform to a colour with straight alpha, for later pushes.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_material_color(
    context: od_context,
    material: od_material,
    name: CText,
    color: od_color,
) -> od_result {
    let color = Color::from(color);
    context.edit_material(material, |material| Ok(material.set(name.read("name")?, color)))
}

/// Sets an `Image` uniform, for later pushes.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_material_image(
    context: od_context,
    material: od_material,
    name: CText,
    sprite: od_sprite,
) -> od_result {
    let sprite = sprite.into();
    context.edit_material(material, |material| Ok(material.set_image(name.read("name")?, sprite)))
}

/// Enlarges each sprite's quad by `margin` texels, for a material that draws outside the sprite.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_material_margin(
    context: od_context,
    material: od_material,
    margin: f32,
) -> od_result {
    context.edit_material(material, |material| Ok(material.set_margin(margin)))
}

/// Shades draws with a material, with its uniforms as they are now. It replaces the material of an
/// enclosing scope.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_material(context: od_context, material: od_material) -> od_result {
    context.push(|frame, objects| {
        Ok(match frame.enter_material(objects.materials.get(material)?) {
            Some(saved) => OpenScope::from(saved),
            None => frame.enter_empty_clip().into(),
        })
    })
}

/// Passes four numbers to materials and to the effect, as their `params`.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_shader_params(
    context: od_context,
    x: f32,
    y: f32,
    z: f32,
    w: f32,
) -> od_result {
    context.push(|frame, _| Ok(frame.enter_params([x, y, z, w])))
}

/// Creates an effect from GLSL that defines `vec4 effect(Fragment f)`, as docs/effects.md describes.
/// `od_check_effect` or the first `od_render` compiles it, and checks its uniforms.
#[unsafe(no_mangle)]
pub extern "C" fn od_create_effect(
    context: od_context,
    glsl: CText,
    out: Out<od_effect>,
) -> od_result {
    context.output(out, |context| context.objects.effects.insert(Effect::new(glsl.read("glsl")?)))
}

/// Frees an effect.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_effect(context: od_context, effect: od_effect) -> od_result {
    context.run(|context| context.objects.effects.destroy(effect))
}

/// Sets a uniform, or an array of `element_count` of them. Each has `component_count` floats: 1 to 4,
/// or 16 for a `mat4`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_set_effect_uniform(
    context: od_context,
    effect: od_effect,
    name: CText,
    values: *const f32,
    component_count: usize,
    element_count: usize,
) -> od_result {
    fn set_array<const N: usize>(effect: &mut Effect, name: &str, values: &[f32]) {
        effect.set_array(name, values.as_chunks::<N>().0);
    }

    context.run(|context| {
        let set = match component_count {
            1 => set_array::<1>,
            2 => set_array::<2>,
            3 => set_array::<3>,
            4 => set_array::<4>,
            16 => set_array::<16>,
            other => {
                let (parameter, expected) = ("component_count", "from 1 to 4, or 16");
                return Err(Error::InvalidValue { parameter, value: other as f64, expected });
            }
        };
        let count = component_count.saturating_mul(element_count);
        // SAFETY: the contract makes `values` an array of `count`.
        let values = unsafe { read_array(values, count, "values") }?;
        set(context.objects.effects.get_mut(effect)?, name.read("name")?, values);
        Ok(())
    })
}

/// Passes every fragment of the open frame, or of the innermost render target, through an effect,
/// with its uniforms as they are now.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_frame_effect(context: od_context, effect: od_effect) -> od_result {
    context
        .draw(|frame, objects| objects.effects.get(effect).map(|effect| frame.set_effect(effect)))
}
