//! Fills in HTML templates.

/// Replaces each `{{name}}` in `template` with its value, which must be escaped already. Values are
/// not searched for placeholders.
///
/// # Panics
/// If `template` has a placeholder that `values` lacks.
pub fn fill_template(template: &str, values: &[(&str, &str)]) -> String {
    let mut sections = template.split("{{");
    let mut output = sections.next().unwrap_or_default().to_owned();
    for section in sections {
        let (name, text) = section.split_once("}}").expect("each placeholder is closed");
        let value = values.iter().find(|(candidate, _)| *candidate == name);
        output.extend([value.unwrap_or_else(|| panic!("no value for {name}")).1, text]);
    }
    output
}
