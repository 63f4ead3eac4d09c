use fastrand::Rng;

use super::*;

fn list_free(allocator: &GuillotineAllocator) -> Vec<Allocation> {
    let pages = allocator.corners.iter().zip(0..);
    pages
        .flat_map(|(index, page)| index.regions().map(move |region| Allocation { page, region }))
        .collect()
}

/// Allocated and free rectangles together cover every texel of every page exactly once.
fn assert_consistent(allocator: &GuillotineAllocator, allocations: &[Allocation]) {
    let [width, height] = allocator.page_size.map(|side| side as usize);
    let mut cover_counts = vec![0_u8; width * height * allocator.used_areas.len()];
    let free = list_free(allocator);
    for allocation in allocations.iter().chain(&free) {
        allocation.region.check_inside(allocator.page_size).unwrap();
        for y in allocation.region.y..allocation.region.bottom() {
            let row = &mut cover_counts[(allocation.page as usize * height + y as usize) * width..];
            for count in &mut row[allocation.region.x as usize..allocation.region.right() as usize]
            {
                *count += 1;
            }
        }
    }
    assert!(cover_counts.iter().all(|&count| count == 1));

    let free_count = allocator.older_pages.len() + allocator.newest_page.len();
    assert_eq!(free_count, free.len());
    assert_eq!(free_count, allocator.corners.iter().map(CornerIndex::count_ends).sum::<usize>());
    for (page, &used) in allocator.used_areas.iter().enumerate() {
        let on_page = allocations.iter().filter(|allocation| allocation.page as usize == page);
        assert_eq!(on_page.map(|allocation| allocation.region.area()).sum::<u64>(), used);
    }
}

/// Mostly small sides, with many within a few pixels of the page's.
fn random_side(rng: &mut Rng, page: u32) -> u32 {
    match rng.u8(..4) {
        0 => page - rng.u32(..4),
        1 => rng.u32(1..=page),
        _ => rng.u32(1..=page / 4),
    }
}

fn run_random_operations(seed: u64) -> (GuillotineAllocator, Vec<Allocation>) {
    let mut rng = Rng::with_seed(seed);
    let page_size = [4 << rng.u32(..5), 4 << rng.u32(..5)];
    let mut allocator = GuillotineAllocator::new(page_size);
    let mut allocations: Vec<Allocation> = Vec::new();
    for _ in 0..150 {
        if !allocations.is_empty() && rng.u8(..3) == 0 {
            allocator.deallocate(allocations.swap_remove(rng.usize(..allocations.len())));
        } else {
            let size = page_size.map(|side| random_side(&mut rng, side));
            let fits =
                |free: &Allocation| free.region.width >= size[0] && free.region.height >= size[1];
            let has_capacity =
                allocator.used_areas.len() < 12 || list_free(&allocator).iter().any(fits);
            let allocation = allocator.allocate(size, 12);
            assert_eq!(
                allocation.map(|allocation| allocation.region.size()),
                has_capacity.then_some(size)
            );
            allocations.extend(allocation);
        }
        assert_consistent(&allocator, &allocations);
    }
    (allocator, allocations)
}

#[test]
fn random_operations_never_overlap_or_leak_space() {
    for seed in 0..60 {
        let (mut allocator, allocations) = run_random_operations(seed);
        for allocation in allocations {
            allocator.deallocate(allocation);
        }
        assert!(allocator.used_areas.is_empty() && allocator.corners.is_empty(), "seed {seed}");
    }
}

#[test]
fn packing_is_the_same_on_every_run() {
    assert_eq!(run_random_operations(7).1, run_random_operations(7).1);
}

#[test]
fn equal_tiles_fill_a_page_completely() {
    let mut allocator = GuillotineAllocator::new([256, 128]);
    let allocation_count = std::iter::from_fn(|| allocator.allocate([16, 16], 1)).count();
    assert_eq!(allocation_count, 16 * 8);
}

#[test]
fn small_images_fill_all_but_the_last_page() {
    for (seed, sides) in [(1, 8..=64), (2, 16..=32), (3, 4..=48), (4, 1..=100), (5, 32..=64)] {
        let mut rng = Rng::with_seed(seed);
        let mut allocator = GuillotineAllocator::new([1024, 1024]);
        for _ in 0..10_000 {
            allocator.allocate([rng.u32(sides.clone()), rng.u32(sides.clone())], 256).unwrap();
        }
        let min_used_area = allocator.used_areas.iter().rev().skip(1).min().unwrap();
        let fill = *min_used_area as f64 / f64::from(1024 * 1024);
        assert!(fill >= 0.85, "sides {sides:?} fill a page to {fill}");
    }
}

#[test]
fn repeated_replacement_reaches_a_steady_page_count() {
    let mut rng = Rng::with_seed(5);
    let mut allocator = GuillotineAllocator::new([256, 256]);
    let mut allocations: Vec<Allocation> = Vec::new();
    for _ in 0..100_000 {
        if allocations.len() == 400 {
            allocator.deallocate(allocations.swap_remove(rng.usize(..400)));
        }
        allocations.push(allocator.allocate([rng.u32(4..40), rng.u32(4..40)], 256).unwrap());
    }
    // The live images cover about three pages.
    assert!(allocator.used_areas.len() <= 8, "{} pages", allocator.used_areas.len());
}
