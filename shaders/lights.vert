// What shaders/lights.glsl needs from the vertex stage.

#ifdef OD_LIGHTS

void write_lighting(od_QuadInstance quad, od_Source source, od_Scope scope) {
    od_lighting = ivec4(quad.blend == OD_BLEND_NORMAL ? od_fetch_scope_shading(quad, scope).lights : 0, 0, 0, 0);
#ifdef OD_NORMAL_MAPS
    if (od_lighting.x != 0 && od_fetch_slot_links(source.slot).normal_map != 0) {
        // The origin of an image source counts from its piece already.
        ivec2 piece_origin = source.page < 0 ? ivec2(0) : od_unpack_u16x2(od_fetch_slot(source.slot).x);
        od_lighting.yzw = ivec3(source.slot, source.origin - piece_origin);
    }
#endif
}

#endif
