// Samples any sprite by its slot, at any position, across its pieces.

#ifdef OD_IMAGES

// A rectangle of a sprite, in texels from the top left of the piece in `slot`.
struct od_Image {
    int slot;
    vec2 offset;
    vec2 size;
};

// Moves `slot` and `position` to the piece that has the position, and returns its od_fetch_slot. Adjacent
// pieces overlap by two texels, so bilinear filtering never needs more than one.
uvec4 od_find_piece(inout int slot, inout vec2 position) {
    uvec4 piece = od_fetch_slot(slot);
#ifdef OD_SPLIT_IMAGES
    for (;;) {
        od_SlotLinks links = od_fetch_slot_links(slot);
        vec2 stride = vec2(od_unpack_u16x2(piece.y)) - 2.0;
        bool is_right = links.right != 0 && position.x >= stride.x + 1.0;
        if (!is_right && !(links.down != 0 && position.y >= stride.y + 1.0)) {
            break;
        }
        slot = is_right ? links.right : links.down;
        position -= is_right ? vec2(stride.x, 0.0) : vec2(0.0, stride.y);
        piece = od_fetch_slot(slot);
    }
#endif
    return piece;
}

od_PagePoint od_locate(int slot, vec2 position) {
    uvec4 piece = od_find_piece(slot, position);
    return od_PagePoint(position + vec2(od_unpack_u16x2(piece.x)), int(piece.z));
}

// Returns premultiplied colour, with the sprite's own filter. `position` is in texels from the
// rectangle's top left, and is clamped to it.
vec4 od_sample_image(od_Image image, vec2 position) {
    bool is_nearest = od_fetch_slot(image.slot).w == OD_FILTER_NEAREST;
    position = clamp(is_nearest ? floor(position) + 0.5 : position, vec2(0.5), image.size - 0.5);
    return od_sample_page(od_locate(image.slot, image.offset + position));
}

#endif
