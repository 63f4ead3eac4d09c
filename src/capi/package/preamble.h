// onedraw: an OpenGL 2D renderer that draws a frame in one draw call. The manual is docs/c.md.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// This file is generated from src/capi: cargo run --manifest-path tests/c/header/Cargo.toml
//
// Units     Lengths are pixels, y runs down, angles are radians clockwise, and times are seconds.
// Results   A function that can fail returns an od_result, and writes `out` only on success. No
//           Rust panic unwinds into the caller.
// Handles   A handle is a value, not a pointer. One that is zero, destroyed, of another type or from
//           another context is an error. Destroying a zero handle does nothing.
// Structs   Initialise a descriptor to zero and set what you need. A zero field selects the default
//           that its comment states, and otherwise means zero.
// Pointers  NULL is an error, unless the comment allows it or the array's count is 0. Any other
//           pointer must be valid for its type and count. Only od_embedded_file.data is kept after
//           the call. Strings are NUL-terminated UTF-8.
// Threads   A context may move between threads, but only one may use it at a time. Different
//           contexts may be used concurrently.
// Frames    od_draw_, od_fill_, od_stroke_, od_sort_ and od_push_ functions record into the frame
//           that od_begin_frame opened, in paint order. They make no GL call.

#ifndef ONEDRAW_H
#define ONEDRAW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define OD_LITERAL(type) type
#else
#define OD_LITERAL(type) (type)
#endif

/// An od_color from four channels, each from 0 to 255.
#define OD_RGBA(r, g, b, a) \
    (OD_LITERAL(od_color){(uint8_t)(r), (uint8_t)(g), (uint8_t)(b), (uint8_t)(a)})
/// An opaque od_color from 0xRRGGBB. It evaluates `rgb` three times.
#define OD_HEX(rgb) OD_RGBA((rgb) >> 16 & 255, (rgb) >> 8 & 255, (rgb) & 255, 255)
#define OD_WHITE OD_HEX(0xffffff)
#define OD_BLACK OD_HEX(0x000000)
