/* Exact keys for boards of up to 32 cells. A tile needs only the low four or five bits of its byte,
 * so a state's last words are folded into the spare bits of its first. */
#include "board.h"

#define EACH_BYTE(bits) (0x0101010101010101ULL * (bits))

static void pack_16(const sh_problem *problem, const uint8_t *states, uint32_t count,
                    uint64_t *keys) {
    (void)problem;
    for (size_t i = 0; i < count; i++) {
        uint64_t words[2];
        memcpy(words, states + i * sizeof words, sizeof words);
        keys[i] = words[0] | words[1] << 4;
    }
}

static void unpack_16(const sh_problem *problem, const uint64_t *keys, uint32_t count,
                      uint8_t *states) {
    (void)problem;
    for (size_t i = 0; i < count; i++) {
        const uint64_t words[] = {keys[i] & EACH_BYTE(15), keys[i] >> 4 & EACH_BYTE(15)};
        memcpy(states + i * sizeof words, words, sizeof words);
    }
}

/* Three bits of each tile in `third` go above those of words[0], and two above words[1]. */
static void fold(const uint64_t *words, uint64_t third, uint64_t *key) {
    key[0] = words[0] | (third & EACH_BYTE(7)) << 5;
    key[1] = words[1] | (third & EACH_BYTE(24)) << 2;
}

static uint64_t unfold(const uint64_t *key, uint64_t *words) {
    words[0] = key[0] & EACH_BYTE(31);
    words[1] = key[1] & EACH_BYTE(31);
    return (key[0] >> 5 & EACH_BYTE(7)) | (key[1] >> 2 & EACH_BYTE(24));
}

/* Takes bit i of a tile to the top of byte i, and back. */
static uint64_t spread_bits(uint64_t tile) {
    return (tile * 0x0002040810204081ULL & EACH_BYTE(1)) << 7;
}

static uint64_t gather_bits(uint64_t word) {
    return (word >> 7 & EACH_BYTE(1)) * 0x0102040810204080ULL >> 56;
}

static void pack_25(const sh_problem *problem, const uint8_t *states, uint32_t count,
                    uint64_t *keys) {
    (void)problem;
    for (size_t i = 0; i < count; i++) {
        uint64_t words[4];
        memcpy(words, states + i * sizeof words, sizeof words);
        fold(words, words[2], keys + 2 * i);
        keys[2 * i + 1] |= spread_bits(words[3]);
    }
}

static void unpack_25(const sh_problem *problem, const uint64_t *keys, uint32_t count,
                      uint8_t *states) {
    (void)problem;
    for (size_t i = 0; i < count; i++) {
        uint64_t words[4];
        words[2] = unfold(keys + 2 * i, words);
        words[3] = gather_bits(keys[2 * i + 1]);
        memcpy(states + i * sizeof words, words, sizeof words);
    }
}

static void pack_32(const sh_problem *problem, const uint8_t *states, uint32_t count,
                    uint64_t *keys) {
    (void)problem;
    for (size_t i = 0; i < count; i++) {
        uint64_t words[4];
        memcpy(words, states + i * sizeof words, sizeof words);
        fold(words, words[2], keys + 3 * i);
        keys[3 * i + 2] = words[3];
    }
}

static void unpack_32(const sh_problem *problem, const uint64_t *keys, uint32_t count,
                      uint8_t *states) {
    (void)problem;
    for (size_t i = 0; i < count; i++) {
        uint64_t words[4];
        words[2] = unfold(keys + 3 * i, words);
        words[3] = keys[3 * i + 2];
        memcpy(states + i * sizeof words, words, sizeof words);
    }
}

void keys_prepare(struct shape *shape) {
    sh_puzzle *hooks = &shape->hooks;
    if (shape->puzzle.cells <= 16) {
        hooks->key_words = 1;
        hooks->pack = pack_16;
        hooks->unpack = unpack_16;
    } else if (shape->puzzle.cells <= 25) {
        hooks->key_words = 2;
        hooks->pack = pack_25;
        hooks->unpack = unpack_25;
    } else if (shape->puzzle.cells <= 32) {
        hooks->key_words = 3;
        hooks->pack = pack_32;
        hooks->unpack = unpack_32;
    }
}
