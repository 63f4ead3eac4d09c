//! A static bounding volume hierarchy (BVH).

use super::Bounds;

/// Finds the boxes that overlap a query box, in time logarithmic in their number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bvh {
    /// An implicit tree: the middle node of any slice is its root, and the two halves are its
    /// subtrees.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    index: usize,
    bounds: Bounds,
    subtree_bounds: Bounds,
}

impl Bvh {
    pub fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let to_node = |(index, bounds)| Node { index, bounds, subtree_bounds: bounds };
        let mut nodes: Vec<_> = boxes.into_iter().enumerate().map(to_node).collect();
        build_tree(&mut nodes);
        Self { nodes }
    }

    /// Calls `visit` with the index of each box that shares an area with `query`, in no particular
    /// order.
    #[inline]
    pub fn for_each_overlap(&self, query: Bounds, mut visit: impl FnMut(usize)) {
        query_tree(&self.nodes, query, &mut visit);
    }
}

/// Splits the nodes recursively at the median of their longer axis.
fn build_tree(nodes: &mut [Node]) {
    if nodes.len() > 1 {
        let bounds = nodes.iter().map(|node| node.bounds).fold(Bounds::EMPTY, Bounds::union);
        let axis = usize::from(bounds.size().y > bounds.size().x);
        let compare = |a: &Node, b: &Node| a.bounds.min[axis].total_cmp(&b.bounds.min[axis]);
        let (left, root, right) = nodes.select_nth_unstable_by(nodes.len() / 2, compare);
        root.subtree_bounds = bounds;
        build_tree(left);
        build_tree(right);
    }
}

fn query_tree(nodes: &[Node], query: Bounds, visit: &mut impl FnMut(usize)) {
    let overlaps = |bounds: Bounds| !bounds.intersection(query).is_empty();
    let (left, rest) = nodes.split_at(nodes.len() / 2);
    if let Some((root, right)) = rest.split_first()
        && overlaps(root.subtree_bounds)
    {
        if overlaps(root.bounds) {
            visit(root.index);
        }
        query_tree(left, query, visit);
        query_tree(right, query, visit);
    }
}
