// The frame of a fragment program: its draw, its inputs and its colour output.
#pragma once

#include "generator/values.h"

// Makes the draw, records the layout, and ends the quads that cover nothing.
void drawing_begin(Generator *gen);
void drawing_end(Generator *gen, Id main);

Value load_location(Generator *gen, InputLocation location);
// For FRAME_TILE_X and FRAME_TILE_Y.
Value compute_tile_coordinate(Generator *gen, uint32_t axis);

// Each of these is a u32.
Value flat_input(Generator *gen); // the same in all of a triangle
Value interpolated_input(Generator *gen);
Value helper_input(Generator *gen);

// A pointer to a word of the colour output.
Id pick_color_word(Generator *gen);
