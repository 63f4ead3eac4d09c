//! Custom properties of every type, and the default values of classes.

use super::Reader;
use super::project::Project;
use crate::formats::map::{Properties, Property, Value};
use crate::formats::syntax::{Element, ParseResult};
use crate::formats::warning::WarningList;
use crate::formats::{Asset, Result, WarningCause};

impl Reader {
    /// Reads the properties of `owner`, and adds the defaults of its `class` attribute.
    pub(super) fn read_class_properties(
        &self,
        owner: &Element<'_>,
        file: &Asset,
    ) -> ParseResult<Properties> {
        Ok(self.add_class_defaults(
            self.read_properties(owner, file)?,
            owner.get_str("class").unwrap_or_default(),
        ))
    }

    pub(super) fn add_class_defaults(&self, properties: Properties, class: &str) -> Properties {
        let defaults = Some(class)
            .filter(|class| !class.is_empty())
            .and_then(|class| self.get_project()?.get_defaults(class));
        defaults.into_iter().fold(properties, Properties::with_fallback)
    }

    /// Reads the properties of `owner`. File values are relative to `file`.
    pub(super) fn read_properties(
        &self,
        owner: &Element<'_>,
        file: &Asset,
    ) -> ParseResult<Properties> {
        let elements =
            owner.children_named("properties").flat_map(|list| list.children_named("property"));
        let is_member = matches!(owner.name, "property" | "item");
        let named = elements.map(|element| {
            let property = self.read_property(element, file)?;
            // A member's defaults come through the class that contains it.
            Ok((
                element.get_string("name"),
                if is_member { property } else { self.complete_property(property, file) },
            ))
        });
        Ok(Properties::new(named.collect::<ParseResult<_>>()?))
    }

    /// Warns if the map needed a project that is missing or invalid.
    pub(super) fn report_project(&self, warnings: &mut WarningList) {
        match (self.project.get(), self.first_class.get()) {
            (Some(Some(Err(error))), _) => {
                warnings.push(
                    &self.map_file,
                    "project",
                    WarningCause::InvalidProject { error: error.to_string() },
                );
            }
            (Some(None), Some(class)) => {
                warnings.push(
                    &self.map_file,
                    format_args!("class {class:?}"),
                    WarningCause::MissingProject,
                );
            }
            _ => {}
        }
    }

    /// Searches for the project on first use, so that a map without classes lists no directory.
    fn get_project(&self) -> Option<&Project> {
        let open =
            || -> Option<Result<_>> { Some(Project::open(&Project::find_file(&self.map_file)?)) };
        self.project.get_or_init(open).as_ref()?.as_ref().ok()
    }

    fn complete_property(&self, property: Property, file: &Asset) -> Property {
        if property.custom_type.is_empty() || !matches!(property.value, Value::Class(_)) {
            return property;
        }
        self.first_class.get_or_init(|| property.custom_type.clone());
        match self.get_project() {
            Some(project) => project.complete_property(property, file),
            None => property,
        }
    }

    fn read_property(&self, element: &Element<'_>, file: &Asset) -> ParseResult<Property> {
        let read_item = |item| Ok(self.complete_property(self.read_property(item, file)?, file));
        let value = match element.get_str("type").unwrap_or_default() {
            "bool" => Value::Bool(element.get_or("value", false)?),
            "int" => Value::Int(element.get_or("value", 0)?),
            "float" => Value::Float(element.get_or("value", 0.0)?),
            "color" => Value::Color(element.get("value")?),
            "file" => Value::File(element.get_str("value").map(|path| file.resolve(path))),
            "object" => Value::Object(element.get("value")?.filter(|&id| id != 0)),
            "class" => Value::Class(self.read_properties(element, file)?),
            "list" => Value::List(
                element.children_named("item").map(read_item).collect::<ParseResult<_>>()?,
            ),
            // A multi-line string is the element's content. Tiled also reads unknown types as strings.
            _ => Value::String(element.get_str("value").unwrap_or(&element.text).to_owned()),
        };
        Ok(Property { custom_type: element.get_string("propertytype"), value })
    }
}
