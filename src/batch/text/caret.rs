//! Hit-testing, caret positions and selections in a [`TextLayout`].

use std::ops::Range;

use super::TextLayout;
use super::face::Segmenter;
use super::layout::{Cluster, LayoutArena, Line};
use crate::Rect;
use crate::math::Vec2;

impl TextLayout {
    /// The text index of the caret position nearest to `point`.
    pub fn hit_test(&self, point: impl Into<[f32; 2]>) -> usize {
        let (line_index, cluster, x) = self.find_nearest_cluster(point.into());
        let Some(cluster) = cluster else { return self.arena.lines[line_index].text_start };
        let is_after = (x >= cluster.left + cluster.width / 2.0) != cluster.is_rtl;
        // The index after the space at which a line wraps belongs to the next line.
        let next_line = self.arena.lines.get(line_index + 1);
        let is_wrap_space = next_line.is_some_and(|line| line.text_start == cluster.text.end)
            && self.text()[cluster.text.clone()].starts_with(char::is_whitespace);
        if is_after && !is_wrap_space { cluster.text.end } else { cluster.text.start }
    }

    /// The index of the span under `point`, for links and tooltips.
    pub fn find_span(&self, point: impl Into<[f32; 2]>) -> Option<usize> {
        let point = point.into();
        let (line_index, cluster, _) = self.find_nearest_cluster(point);
        let Cluster { text, left, width, .. } = cluster?;
        let is_inside =
            self.compute_rect(&self.arena.lines[line_index], *left, *width).contains(point);
        is_inside.then(|| self.spans.formats.partition_point(|format| format.end <= text.start))
    }

    /// The caret before the character at `text_index`, as a rectangle of no width that is as high as
    /// the line. An index inside a grapheme cluster counts as its start, and one past the end of the
    /// text as that end.
    pub fn get_caret(&self, text_index: usize) -> Rect {
        let line = self.find_line(text_index);
        let preceding =
            self.get_clusters(line).iter().filter(|cluster| cluster.text.start <= text_index);
        let x = preceding.max_by_key(|cluster| cluster.text.start).map_or(0.0, |cluster| {
            let is_right = (text_index >= cluster.text.end) != cluster.is_rtl;
            if is_right { cluster.left + cluster.width } else { cluster.left }
        });
        self.compute_rect(line, x, 0.0)
    }

    /// The rectangles that cover the text in `range`: one for each line, or more where it changes
    /// direction.
    pub fn get_selection(&self, range: Range<usize>) -> impl Iterator<Item = Rect> {
        let lines = self.arena.lines[self.find_line_index(range.start)..].iter();
        let Range { start, end } = range;
        lines.take_while(move |line| line.text_start < end).flat_map(move |line| {
            let is_unselected =
                move |cluster: &Cluster| !(start..end).contains(&cluster.text.start);
            self.get_clusters(line).split(is_unselected).filter_map(move |clusters| {
                let (first, last) = (clusters.first()?, clusters.last()?);
                Some(self.compute_rect(line, first.left, last.left + last.width - first.left))
            })
        })
    }

    /// The caret position that follows `text_index` in logical order, or the end of the text.
    pub fn find_next_caret(&self, text_index: usize) -> usize {
        let ends =
            self.get_clusters(self.find_line(text_index)).iter().map(|cluster| cluster.text.end);
        // Only a newline lies between clusters.
        let after_newline = self.text().ceil_char_boundary(text_index.saturating_add(1));
        ends.filter(|&end| end > text_index).min().unwrap_or(after_newline)
    }

    /// The caret position that precedes `text_index` in logical order, or 0.
    pub fn find_previous_caret(&self, text_index: usize) -> usize {
        let last_byte = text_index.min(self.text().len()).saturating_sub(1);
        let mut clusters = self.get_clusters(self.find_line(last_byte)).iter();
        clusters
            .find(|cluster| cluster.text.contains(&last_byte))
            .map_or(self.text().floor_char_boundary(last_byte), |cluster| cluster.text.start)
    }

    fn find_line_index(&self, text_index: usize) -> usize {
        self.arena.lines.partition_point(|line| line.text_start <= text_index).saturating_sub(1)
    }

    fn find_line(&self, text_index: usize) -> &Line {
        &self.arena.lines[self.find_line_index(text_index)]
    }

    fn get_clusters(&self, line: &Line) -> &[Cluster] {
        &self.arena.clusters[line.clusters.clone()]
    }

    /// Returns the index of the line nearest to `point`, its nearest cluster, and the point's x from
    /// that line's origin.
    fn find_nearest_cluster(&self, point: [f32; 2]) -> (usize, Option<&Cluster>, f32) {
        let point = (Vec2::from(point) - Vec2::from(self.style.position)) / self.scale;
        let lines = &self.arena.lines;
        let line_index = lines.partition_point(|line| line.top <= point.y).saturating_sub(1);
        let (clusters, x) =
            (self.get_clusters(&lines[line_index]), point.x - lines[line_index].origin[0]);
        let cluster_index = clusters.partition_point(|cluster| cluster.left <= x).saturating_sub(1);
        (line_index, clusters.get(cluster_index), x)
    }

    fn compute_rect(&self, line: &Line, left: f32, width: f32) -> Rect {
        let Vec2 { x, y } = self.to_frame_units(Vec2::new(line.origin[0] + left, line.top));
        Rect::new(x, y, width * self.scale, line.height * self.scale)
    }
}

/// Divides each cluster evenly among its grapheme clusters, so that a caret can enter a ligature.
pub(super) fn split_ligatures(arena: &mut LayoutArena, text: &str, segmenter: &dyn Segmenter) {
    let (mut clusters, mut graphemes) = (Vec::with_capacity(arena.clusters.len()), Vec::new());
    for line in &mut arena.lines {
        let first_cluster = clusters.len();
        for cluster in &arena.clusters[line.clusters.clone()] {
            let (start, characters) = (cluster.text.start, &text[cluster.text.clone()]);
            if characters.chars().nth(1).is_none() {
                clusters.push(cluster.clone());
                continue;
            }
            segmenter.visit_graphemes(characters, &mut |range| {
                graphemes.push(start + range.start..start + range.end)
            });
            if cluster.is_rtl {
                graphemes.reverse();
            }
            let width = cluster.width / graphemes.len() as f32;
            clusters.extend(graphemes.drain(..).enumerate().map(|(index, text)| Cluster {
                text,
                left: cluster.left + index as f32 * width,
                width,
                is_rtl: cluster.is_rtl,
            }));
        }
        line.clusters = first_cluster..clusters.len();
    }
    arena.clusters = clusters;
}
