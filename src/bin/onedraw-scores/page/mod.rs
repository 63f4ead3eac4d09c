//! The score tables as a self-contained HTML page without scripts.

use html_escape::encode_text;
use onedraw::rules::{Outcome, TickDuration};

use crate::site;
use crate::store::{Entry, Pagination, Table};

/// Renders `tables`, which all have the same pagination. With `has_site`, the page links to it.
pub fn render_page(tables: &[Table], has_site: bool) -> String {
    let site_link = format!("<a href=\".{}/\">Play in the browser</a>", site::PATH_PREFIX);
    let longest_table = tables.iter().max_by_key(|table| table.total);
    format!(
        include_str!("page.html"),
        style = include_str!("style.css"),
        site_link = if has_site { &site_link } else { "" },
        sections = tables.iter().map(render_section).collect::<String>(),
        links = longest_table.map(render_page_links).unwrap_or_default(),
    )
}

fn render_section(table: &Table) -> String {
    let (game, total) = (table.game, format_thousands(table.total));
    let unit = if table.total == 1 { "run" } else { "runs" };
    let rows: String = table.scores.iter().map(render_row).collect();
    let body = match (table.total, rows.is_empty()) {
        (0, _) => "<p>No scores yet.</p>".into(),
        (_, true) => "<p>No more scores.</p>".into(),
        _ => format!(
            "<table><thead><tr><th>Rank<th>Name<th>Score<th>Time<th>Date</thead>\n{rows}</table>"
        ),
    };
    let (class, version) = if table.is_current {
        ("", String::new())
    } else {
        (" class=other-rules", format!("<small>rules version {}</small> ", table.rules_version))
    };
    let heading = format!("<h2>{game} {version}<small>{total} {unit}</small></h2>");
    format!("<section{class}>{heading}\n{body}</section>\n")
}

fn render_row(entry: &Entry) -> String {
    let (rank, name) = (entry.rank, encode_text(&entry.name));
    let (score, time) = (format_thousands(entry.score.into()), TickDuration(entry.ticks));
    let star = if entry.outcome == Outcome::Won { "<abbr title=Won>★</abbr> " } else { "" };
    let players =
        if entry.players.is_some() { " <abbr title=\"Two players\">2P</abbr>" } else { "" };
    let date = entry.submitted.split('T').next().unwrap_or_default();
    format!(
        "<tr class=rank-{rank}><td>{rank}<td><bdi>{name}</bdi>{players}<td>{score}<td>{star}{time}<td>{date}\n"
    )
}

/// The links are relative, so that a proxy can serve the page under any path.
fn render_page_links(table: &Table) -> String {
    let Pagination { page, per_page } = table.pagination;
    let page = u64::from(page);
    let page_count = table.total.unsigned_abs().div_ceil(per_page.into()).max(1);
    if (page, page_count) == (1, 1) {
        return String::new();
    }
    let render_link = |target: u64, text| {
        let is_enabled = target != page && (1..=page_count).contains(&target);
        let href = if is_enabled { format!(" href=\"?page={target}\"") } else { String::new() };
        format!("<a{href}>{text}</a>")
    };
    let previous = render_link((page - 1).min(page_count), "← Higher");
    let next = render_link(page + 1, "Lower →");
    format!("<nav>{previous}<span>Page {page} of {page_count}</span>{next}</nav>")
}

/// Formats `number` with commas as thousands separators.
fn format_thousands(number: i64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", format_thousands(number / 1000), number % 1000),
    }
}
