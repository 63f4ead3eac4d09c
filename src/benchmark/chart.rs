//! Horizontal bar charts on a logarithmic scale, as SVG.

const CATEGORY_COLUMN_WIDTH: f64 = 110.0;
const PANEL_WIDTH: f64 = 350.0;
/// The part of a panel's width that is reserved for the label of its longest bar.
const LABEL_WIDTH: f64 = 90.0;
const HEADER_HEIGHT: f64 = 64.0;
const BAR_HEIGHT: f64 = 12.0;
const BAR_PITCH: f64 = 14.0;
const LINE_HEIGHT: f64 = 20.0;
const SERIES_COLORS: [&str; 2] = ["#4f6df5", "#f2a33c"];

/// Panels side by side, which share one row for each category.
#[derive(Debug)]
pub struct Chart {
    /// The row labels.
    pub categories: Vec<String>,
    /// From left to right.
    pub panels: Vec<Panel>,
    /// The names of at most two series. It is empty if there is a single series.
    pub legend: &'static [&'static str],
    /// Lines of text under the chart.
    pub caption: Vec<String>,
}

/// One quantity, with its own scale.
#[derive(Debug)]
pub struct Panel {
    /// The heading.
    pub title: String,
    /// The value at the axis. Smaller values extend to its left.
    pub baseline: Bar,
    /// For each category, one bar for each series.
    pub rows: Vec<Vec<Option<Bar>>>,
}

/// A value and its text.
#[derive(Debug)]
pub struct Bar {
    /// If it is not positive, only the label is drawn.
    pub value: f64,
    /// Drawn to the right of the bar.
    pub label: String,
}

impl Chart {
    /// Returns a complete SVG document.
    pub fn to_svg(&self) -> String {
        let row_height = BAR_PITCH * self.legend.len().max(1) as f64 + 6.0;
        let mut elements = Vec::new();
        let mut y = HEADER_HEIGHT;
        for category in &self.categories {
            elements.push(format_text(12.0, y, category));
            y += row_height;
        }
        let mut right = CATEGORY_COLUMN_WIDTH;
        for panel in &self.panels {
            panel.draw(right, row_height, &mut elements);
            right += PANEL_WIDTH;
        }
        y += 8.0;
        for (name, color) in self.legend.iter().zip(SERIES_COLORS) {
            elements.push(format_rect(12.0, y, BAR_HEIGHT, BAR_HEIGHT, color));
            elements.push(format_text(30.0, y, name));
            y += LINE_HEIGHT;
        }
        for line in &self.caption {
            elements.push(format_text(12.0, y, line));
            y += LINE_HEIGHT;
        }
        let width = right.max(CATEGORY_COLUMN_WIDTH + 2.0 * PANEL_WIDTH);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{y}\" \
             viewBox=\"0 0 {width} {y}\" font-family=\"sans-serif\" font-size=\"13\">\n{}\n{}\n</svg>\n",
            format_rect(0.0, 0.0, width, y, "white"),
            elements.join("\n"),
        )
    }
}

impl Panel {
    fn draw(&self, left: f64, row_height: f64, elements: &mut Vec<String>) {
        let to_decades = |bar: &Bar| match bar.value / self.baseline.value {
            ratio if ratio > 0.0 => ratio.log10(),
            _ => 0.0,
        };
        let decades = self.rows.iter().flatten().flatten().map(to_decades);
        let (min, max) = (decades.clone().fold(0.0, f64::min), decades.fold(0.0, f64::max));
        let decade_width = (PANEL_WIDTH - LABEL_WIDTH) / (max - min).max(1.0);
        let axis = left - min * decade_width;

        let title = format_text(left, 16.0, &self.title);
        elements.push(format!(r#"<g font-weight="bold">{title}</g>"#));
        elements.push(format_text(axis - 6.0, HEADER_HEIGHT - 24.0, &self.baseline.label));
        let axis_height = row_height * self.rows.len() as f64 + 6.0;
        elements.push(format_rect(axis, HEADER_HEIGHT - 8.0, 1.0, axis_height, "#888"));
        for (row_index, row) in self.rows.iter().enumerate() {
            for (series_index, (bar, color)) in row.iter().zip(SERIES_COLORS).enumerate() {
                let Some(bar) = bar else { continue };
                let y =
                    HEADER_HEIGHT + row_height * row_index as f64 + BAR_PITCH * series_index as f64;
                let end = axis + to_decades(bar) * decade_width;
                elements.push(format_rect(axis.min(end), y, (end - axis).abs(), BAR_HEIGHT, color));
                elements.push(format_text(axis.max(end) + 5.0, y, &bar.label));
            }
        }
    }
}

fn format_text(x: f64, top: f64, text: &str) -> String {
    let (y, escaped) = (top + 11.0, text.replace('&', "&amp;").replace('<', "&lt;"));
    format!(r##"<text x="{x:.0}" y="{y:.0}" fill="#222">{escaped}</text>"##)
}

fn format_rect(x: f64, y: f64, width: f64, height: f64, color: &str) -> String {
    format!(
        r#"<rect x="{x:.1}" y="{y:.0}" width="{width:.1}" height="{height:.0}" fill="{color}"/>"#
    )
}
