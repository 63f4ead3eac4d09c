//! A three-way merge that writes changed values into a user's TOML text and keeps its comments.

use toml_edit::{Array, DocumentMut, Item, RawString, TableLike, Value};

pub struct MergedText {
    pub text: String,
    /// The last segment of each key whose value changed.
    pub changed_keys: Vec<String>,
}

/// Applies the difference between `old_text` and `new_text` to `user_text`. All are valid TOML.
/// With `adds_defaults`, unchanged keys that `user_text` lacks are added too.
pub fn merge(user_text: &str, old_text: &str, new_text: &str, adds_defaults: bool) -> MergedText {
    let [mut user, old, new] = [user_text, old_text, new_text]
        .map(|text| text.parse::<DocumentMut>().expect("the text has been parsed or generated"));
    let existing_keys: Vec<_> = user.iter().map(|(key, _)| key.to_owned()).collect();
    let mut merger = Merger { adds_defaults, changed_keys: Vec::new() };
    merger.merge_table(user.as_table_mut(), Some(old.as_table()), new.as_table());

    // The comments at the end of the text belong before any table that has been appended.
    let trailing = get_text(Some(user.trailing())).to_owned();
    let added_table = user.iter_mut().find_map(|(key, item)| {
        item.as_table_mut().filter(|_| existing_keys.iter().all(|it| it != key.get()))
    });
    if let Some(table) = added_table {
        table.decor_mut().set_prefix(trailing + "\n");
        user.set_trailing("");
    }
    MergedText { text: user.to_string(), changed_keys: merger.changed_keys }
}

struct Merger {
    adds_defaults: bool,
    changed_keys: Vec<String>,
}

impl Merger {
    fn merge_table(
        &mut self,
        user: &mut dyn TableLike,
        old: Option<&dyn TableLike>,
        new: &dyn TableLike,
    ) {
        for (key, _) in old.iter().flat_map(|old| old.iter()) {
            if !new.contains_key(key) {
                user.remove(key);
            }
        }
        for (key, new_item) in new.iter() {
            let old_item = old.and_then(|old| old.get(key));
            let is_changed = old_item.is_none_or(|old| old.to_string() != new_item.to_string());
            if !is_changed && !self.adds_defaults {
                continue;
            } else if is_changed {
                self.changed_keys.push(key.to_owned());
            }
            if let Some(new_table) = new_item.as_table_like() {
                let user_item = user.entry(key).or_insert_with(toml_edit::table);
                if let Some(user_table) = user_item.as_table_like_mut() {
                    self.merge_table(user_table, old_item.and_then(Item::as_table_like), new_table);
                }
                continue;
            }
            match (user.get_mut(key), new_item) {
                (Some(_), _) if !is_changed => {}
                (Some(Item::Value(Value::Array(user))), Item::Value(Value::Array(new))) => {
                    merge_array(user, new);
                }
                (Some(Item::Value(user)), Item::Value(new)) => *user = with_decor_of(new, user),
                _ => drop(user.insert(key, new_item.clone())),
            }
        }
    }
}

/// Edits `user` to hold the elements of `new`. A removed element's comments move to its successor.
fn merge_array(user: &mut Array, new: &Array) {
    let contains = |array: &Array, value: &Value| array.iter().any(|it| is_equal(it, value));
    for (index, value) in new.iter().enumerate() {
        while contains(user, value) && user.get(index).is_some_and(|it| !contains(new, it)) {
            remove_element(user, index);
        }
        match user.get_mut(index) {
            Some(element) if is_equal(element, value) => {}
            Some(element) if !contains(new, element) => *element = with_decor_of(value, element),
            _ => user.insert_formatted(index, value.clone()),
        }
    }
    while user.len() > new.len() {
        remove_element(user, new.len());
    }
}

fn remove_element(array: &mut Array, index: usize) {
    let removed = array.remove(index);
    let comments = [removed.decor().prefix(), removed.decor().suffix()].map(get_text).concat();
    if !comments.contains('#') {
        return;
    }
    // `comments` ends with a line break and indentation, which the following text may also have.
    let prepend_comments = |following: Option<&RawString>| {
        let following = get_text(following).trim_start_matches([' ', '\t']);
        let comments = if following.starts_with('\n') { comments.trim_end() } else { &comments };
        format!("{comments}{following}")
    };
    match array.get_mut(index).map(Value::decor_mut) {
        Some(decor) => decor.set_prefix(prepend_comments(decor.prefix())),
        None => array.set_trailing(prepend_comments(Some(array.trailing()))),
    }
}

/// `value`, with the surrounding whitespace and comments of `source`.
fn with_decor_of(value: &Value, source: &Value) -> Value {
    let mut value = value.clone();
    *value.decor_mut() = source.decor().clone();
    value
}

/// Ignores whitespace, comments and the quoting style of strings.
fn is_equal(a: &Value, b: &Value) -> bool {
    let normalize = |value: &Value| match value.as_str() {
        Some(string) => Value::from(string).to_string(),
        None => value.clone().decorated("", "").to_string(),
    };
    normalize(a) == normalize(b)
}

fn get_text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}
