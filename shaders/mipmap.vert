// What shaders/mipmap.glsl needs from the vertex stage.

#ifdef OD_MIPMAPS

// The size of a sprite without its padding. Adjacent pieces overlap by two texels.
ivec2 fetch_image_size(int slot) {
    ivec2 size = od_unpack_u16x2(od_fetch_slot(slot).y);
#ifdef OD_SPLIT_IMAGES
    for (;;) {
        od_SlotLinks links = od_fetch_slot_links(slot);
        slot = links.right != 0 ? links.right : links.down;
        if (slot == 0) {
            break;
        }
        size += (od_unpack_u16x2(od_fetch_slot(slot).y) - 2) * (links.right != 0 ? ivec2(1, 0) : ivec2(0, 1));
    }
#endif
    return size;
}

// The value of od_filter for a mipmapped source.
int encode_mipmap_filter(od_Source source) {
    ivec2 end = source.origin + od_unpack_u16x2(source.packed_size);
    ivec2 ends_at_edge = ivec2(equal(end, fetch_image_size(source.slot)));
    return OD_MIPMAP | ends_at_edge.x | ends_at_edge.y << 1;
}

#endif
