//! Translates a material's source so that any number of materials link into one program.
//!
//! Each global name gets a prefix, and each uniform becomes a global variable that a generated entry
//! point loads from the aux data. Line numbers stay as they are.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::tokens::{Token, strip_comments, tokenize};
use crate::encoding::MaterialCode;
use crate::{Error, Result};

/// The most uniforms that a material may declare.
const MAX_PARAMETER_COUNT: usize = 32;
const QUALIFIERS: [&str; 6] = ["const", "uniform", "precision", "highp", "mediump", "lowp"];
pub(super) const IMAGE_TYPE: &str = "Image";
/// Each type that a uniform may have, and the GLSL that goes around its texel to decode it.
const PARAMETER_TYPES: [(&str, &str, &str); 5] = [
    ("float", "uintBitsToFloat(", ".x)"),
    ("vec2", "uintBitsToFloat(", ".xy)"),
    ("vec3", "uintBitsToFloat(", ".xyz)"),
    ("vec4", "uintBitsToFloat(", ")"),
    (IMAGE_TYPE, "od_decode_image(", ")"),
];

/// A uniform that a material declares.
#[derive(Debug)]
pub(super) struct Parameter {
    pub name: String,
    pub glsl_type: &'static str,
}

pub(super) fn translate(source: &str) -> Result<(MaterialCode, Vec<Parameter>)> {
    let source = strip_comments(source.trim_start_matches('\u{feff}'));
    let tokens = tokenize(&source);
    let Declarations { global_names, uniforms } = find_declarations(&tokens);
    if !global_names.contains("material") {
        return Err(to_error("the source does not define `vec4 material(Surface surface)`".into()));
    }
    if uniforms.len() > MAX_PARAMETER_COUNT {
        let count = uniforms.len();
        return Err(to_error(format!(
            "{count} uniforms exceed the limit of {MAX_PARAMETER_COUNT}"
        )));
    }

    let id = FxBuildHasher.hash_one(&source) as u32;
    let prefix = MaterialCode::to_prefix(id);
    let mut glsl = rename_globals(&source, &tokens, &global_names, &prefix);
    glsl += &format!("\nvec4 {prefix}od_main(Surface od_surface, int od_offset) {{");
    let mut parameters = Vec::new();
    for (index, Uniform { name, type_name, is_plain }) in uniforms.into_iter().enumerate() {
        let Some((glsl_type, before, after)) =
            PARAMETER_TYPES.into_iter().find(|entry| entry.0 == type_name && is_plain)
        else {
            return Err(to_error(format!(
                "the uniform `{name}` must be a float, vec2, vec3, vec4 or Image, and have no array \
                 size or initialiser"
            )));
        };
        glsl += &format!(" {prefix}{name} = {before}od_fetch_stream(od_offset + {index}){after};");
        parameters.push(Parameter { name: name.to_owned(), glsl_type });
    }
    glsl += &format!(" return {prefix}material(od_surface); }}\n");
    Ok((MaterialCode { id, glsl }, parameters))
}

fn to_error(log: String) -> Error {
    Error::Shader { log }
}

struct Uniform<'a> {
    name: &'a str,
    type_name: &'a str,
    /// It has no array size or initialiser.
    is_plain: bool,
}

#[derive(Default)]
struct Declarations<'a> {
    /// Of functions, variables, structs and macros.
    global_names: FxHashSet<&'a str>,
    uniforms: Vec<Uniform<'a>>,
}

/// Outside all brackets, an identifier that follows a type or a comma is being declared.
fn find_declarations<'a>(tokens: &[Token<'a>]) -> Declarations<'a> {
    let mut declarations = Declarations::default();
    let macros = tokens.array_windows().filter(|[a, b, _]| [a.text, b.text] == ["#", "define"]);
    declarations.global_names.extend(macros.map(|[_, _, name]| name.text));

    let code: Vec<_> = tokens.iter().filter(|token| !token.is_in_directive).collect();
    let (mut depth, mut is_uniform, mut type_name) = (0, false, "");
    for [previous, token, next] in code.array_windows() {
        match previous.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            "uniform" => is_uniform = true,
            ";" => is_uniform = false,
            _ => {}
        }
        let follows_type = previous.is_identifier() && !QUALIFIERS.contains(&previous.text);
        let is_declared = (follows_type || matches!(previous.text, "," | "]" | "}"))
            && token.is_identifier()
            && matches!(next.text, "(" | "=" | ";" | "," | "[" | "{");
        if depth == 0 && is_declared {
            type_name = if previous.text == "," { type_name } else { previous.text };
            declarations.global_names.insert(token.text);
            if is_uniform {
                let is_plain = matches!(next.text, ";" | ",");
                declarations.uniforms.push(Uniform { name: token.text, type_name, is_plain });
            }
        }
    }
    declarations
}

/// Prefixes each of `names`, except as a struct's member or a swizzle, and removes `uniform`.
fn rename_globals(
    source: &str,
    tokens: &[Token<'_>],
    names: &FxHashSet<&str>,
    prefix: &str,
) -> String {
    let (mut renamed, mut copied_length, mut is_in_struct) = (String::new(), 0, false);
    for (index, token) in tokens.iter().enumerate() {
        let get_text = |index: usize| tokens.get(index).map_or("", |token| token.text);
        is_in_struct = token.text == "struct" || is_in_struct && token.text != "}";
        let is_member = get_text(index.wrapping_sub(1)) == "."
            || is_in_struct && matches!(get_text(index + 1), ";" | "," | "[");
        renamed += &source[copied_length..token.start];
        copied_length = token.start;
        if token.text == "uniform" {
            copied_length += token.text.len();
        } else if names.contains(token.text) && !is_member {
            renamed += prefix;
        }
    }
    renamed + &source[copied_length..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn globals_are_renamed_and_members_are_not() {
        let source = "#define N 2\nprecision highp float; uniform highp vec4 color, r; /* a\nb */
struct S { float color; vec2 r[N]; };\nconst vec2[1] v = vec2[1](vec2(N, 1.0)); // é
float f(S s) { return s.color; } vec4 material(Surface s) { return color.r * r; }";
        let (code, parameters) = translate(source).unwrap();
        let glsl = code.glsl.replace(&MaterialCode::to_prefix(code.id), "$");
        let expected = "#define $N 2\nprecision highp float;  highp vec4 $color, $r;  \n
struct $S { float color; vec2 r[$N]; };\nconst vec2[1] $v = vec2[1](vec2($N, 1.0)); \n\
float $f($S s) { return s.color; } vec4 $material(Surface s) { return $color.r * $r; }";
        assert_eq!(&glsl[..expected.len()], expected);
        let declared: Vec<_> = parameters.iter().map(|p| (&*p.name, p.glsl_type)).collect();
        assert_eq!(declared, [("color", "vec4"), ("r", "vec4")]);
    }
}
