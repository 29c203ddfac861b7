// Data-parallel primitives: which lane each lane's first source comes from.
#include "backends/emulator/decode/decoder.h"

enum {
    OUT_OF_RANGE = -1,
    UNKNOWN_CONTROL = -2,
};

static int in_range(int lane, int first, int count) {
    return lane >= first && lane < first + count ? lane : OUT_OF_RANGE;
}

// gfx9's controls that reach across rows.
static int wave_source(int control, int lane) {
    switch (control) {
    case 0x130: // wave_shl:1
        return in_range(lane + 1, 0, 64);
    case 0x134: // wave_rol:1
        return (lane + 1) & 63;
    case 0x138: // wave_shr:1
        return in_range(lane - 1, 0, 64);
    case 0x13c: // wave_ror:1
        return (lane - 1) & 63;
    case 0x142: // row_bcast:15
        return in_range((lane & ~15) - 1, 0, 64);
    case 0x143: // row_bcast:31
        return lane >= 32 ? 31 : OUT_OF_RANGE;
    default:
        return UNKNOWN_CONTROL;
    }
}

static int dpp16_source(Generation generation, int control, int lane) {
    int row = lane & ~15;
    int count = control & 15;
    if (control < 0x100) { // quad_perm
        return (lane & ~3) | (control >> (lane & 3) * 2 & 3);
    }
    if (control == 0x140 || control == 0x141) { // row_mirror, row_half_mirror
        return lane ^ (control == 0x140 ? 15 : 7);
    }
    switch (control & ~15) {
    case 0x100: // row_shl
        return count ? in_range(lane + count, row, 16) : UNKNOWN_CONTROL;
    case 0x110: // row_shr
        return count ? in_range(lane - count, row, 16) : UNKNOWN_CONTROL;
    case 0x120: // row_ror
        return count ? row | ((lane - count) & 15) : UNKNOWN_CONTROL;
    case 0x150: // row_share
        return generation > GFX9 ? row | count : UNKNOWN_CONTROL;
    case 0x160: // row_xmask
        return generation > GFX9 ? lane ^ count : UNKNOWN_CONTROL;
    default:
        return generation == GFX9 ? wave_source(control, lane) : UNKNOWN_CONTROL;
    }
}

const Dpp *decode_dpp(Decoder *decoder, uint32_t code, uint32_t word) {
    Dpp *dpp = dispatch_alloc(decoder->dispatch->chip, sizeof *dpp);
    if (code != CODE_DPP16) { // any lane of the same eight
        for (uint32_t lane = 0; lane < MAX_LANES; lane++) {
            dpp->from[lane] = (lane & ~7U) | field(word, 8 + (lane & 7) * 3, 3);
        }
        dpp->kind = 1;
        dpp->enabled = dpp->in_range = UINT64_MAX;
        dpp->fetch_inactive = code == CODE_DPP8_FETCH_INACTIVE;
        dpp->zero_if_invalid = true;
        return dpp;
    }
    dpp->kind = field(word, 16, 1) ? (uint16_t)field(word, 8, 9) : 2;
    dpp->fetch_inactive = decoder->generation > GFX9 && field(word, 18, 1);
    dpp->zero_if_invalid = field(word, 19, 1); // bound_ctrl
    for (uint32_t lane = 0; lane < decoder->dispatch->wave_size; lane++) {
        int source = dpp16_source(decoder->generation, (int)field(word, 8, 9), (int)lane);
        if (source == UNKNOWN_CONTROL) {
            decoder_lacks(decoder, "this DPP control");
        }
        dpp->from[lane] = source >= 0 ? (uint32_t)source : lane;
        dpp->in_range |= (uint64_t)(source >= 0) << lane;
        uint64_t enabled = field(word, 28 + lane / 16, 1) & field(word, 24 + lane / 4 % 4, 1);
        dpp->enabled |= enabled << lane;
    }
    return dpp;
}
